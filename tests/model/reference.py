"""The perceptron as a textbook gives it, in fractions. It shares no code with the product."""

from fractions import Fraction
from itertools import count

PRODUCTS = {"x1x2": (0, 1), "x1x1": (0, 0), "x2x2": (1, 1)}


def vector(inputs, extra=()):
    x = [Fraction(value) for value in inputs]
    return [1, *x, *(x[PRODUCTS[name][0]] * x[PRODUCTS[name][1]] for name in extra)]


def total(weights, x):
    return sum(Fraction(weight) * value for weight, value in zip(weights, x, strict=True))


def is_wrong(weights, x, label, tie):
    value = total(weights, x)
    if value == 0:
        return tie == "mistake" or (tie == "fire") != bool(label)
    return (value > 0) != bool(label)


def steps(rows, settings, weights, position=0):
    """For ever: the weights after each step, and how many mistakes it met."""
    points = [(vector(row[:-1], settings.extra), row[-1]) for row in rows]
    weights, rate = [Fraction(weight) for weight in weights], Fraction(settings.rate)
    for step in count(position):
        shown = points if settings.rule == "batch" else [points[step % len(points)]]
        mistakes = [(x, label) for x, label in shown if is_wrong(weights, x, label, settings.tie)]
        for x, label in mistakes:
            for index in range(1 if settings.fixed_bias else 0, len(x)):
                weights[index] += rate * x[index] if label else -rate * x[index]
        yield tuple(weights), len(mistakes)


def train(rows, settings, weights, most_passes):
    """How a run ends, and all of its steps."""
    length = 1 if settings.rule == "batch" else len(rows)
    began_with, taken, walk = [tuple(weights)], [], steps(rows, settings, weights)
    for _ in range(most_passes):
        taken += [next(walk) for _ in range(length)]
        if not any(mistakes for _, mistakes in taken[-length:]):
            return "converged", taken
        if taken[-1][0] in began_with:
            return "cycle", taken
        began_with.append(taken[-1][0])
    return None, taken
