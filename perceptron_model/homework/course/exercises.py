"""Drawing small problems of like difficulty, each fixed by a seed and a student's code.

A homework that has been set may grow, so the same recipe must always give the same problems.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import count
from typing import NamedTuple

import numpy as np

from perceptron_model.errors import SettingError
from perceptron_model.exact.decimals import EXACT, tidy
from perceptron_model.exact.matrix import DecimalMatrix, Flags, Integers
from perceptron_model.homework.stepping import Stepper
from perceptron_model.neuron import is_wrong
from perceptron_model.problems import seeded
from perceptron_model.problems.points import Points, default_names
from perceptron_model.problems.problem import Grid, Problem
from perceptron_model.problems.settings import Settings

SIDE = 5  # of the grid
FEWEST_POINTS, POINTS, MOST_POINTS = 3, 5, 10
UPDATES = 5  # the same for everyone, so that marks can be compared
FEWEST_PASSES, MOST_PASSES = 3, 4  # of a rule that takes one point at a time, with the clean one
RATE = Decimal("0.5")  # not 1, so that leaving it out shows
LARGEST_START, LARGEST_WEIGHT = 3, 9  # in units of twice the rate, so that every rate has problems alike
AT_A_TIME = 64


class Recipe(NamedTuple):
    settings: Settings
    points: int
    allows_ties: bool


class Candidates(NamedTuple):
    """Many problems at once."""

    starts: Integers  # W0 to W2, in units of twice the rate
    inputs: Integers
    labels: Flags


def exercises(recipe: Recipe, code: str) -> Iterator[Problem]:
    """The problems that suit, in this student's own order."""
    learner = Stepper(Problem("", Points.from_rows([(0, 1, 0), (1, 0, 1)]), recipe.settings)).learner
    if not learner.is_exact:
        raise SettingError("rule", f"the {learner.name} never quite ends: give --problem and --max-updates")
    for turn in count():
        drawn = candidates(recipe, f"homework {code} {turn}")
        for index in np.flatnonzero(suit(drawn, recipe, one_at_a_time=learner.steps_per_pass > 1)):
            yield as_problem(recipe, *(part[index] for part in drawn))


def grid_for(settings: Settings) -> Grid:
    """With no bias every line goes through the origin, so that is put in the middle."""
    return Grid(SIDE, SIDE, -(SIDE // 2) if settings.no_bias else 0)


def candidates(recipe: Recipe, purpose: str) -> Candidates:
    """Points on different cells, labelled by a random line that leaves about half on each side."""
    settings, half = recipe.settings, recipe.points // 2
    noise = seeded.uniform(settings.seed, purpose, AT_A_TIME * (SIDE * SIDE + 6))
    starts, slopes, sizes, cells = np.split(noise.reshape(AT_A_TIME, -1), [3, 5, 6], axis=1)
    chosen = cells.argsort(kind="stable")[:, : recipe.points]
    inputs = np.stack(np.divmod(chosen, SIDE), axis=2) + grid_for(settings).first
    heights = (inputs * ((slopes[:, None] * 19).astype(int) - 9)).sum(axis=2)
    level = 0 if settings.no_bias else np.take_along_axis(np.sort(heights), half - (sizes < 0.5), axis=1)
    labels, fewest = heights > level, min(2, half)
    weights = (starts * (2 * LARGEST_START + 1)).astype(int) - LARGEST_START
    weights[:, 0] *= not settings.no_bias
    is_fair = (labels.sum(axis=1) >= fewest) & ((~labels).sum(axis=1) >= fewest)
    is_fair &= heights.all(axis=1) | (not settings.no_bias)
    return Candidates(weights[is_fair], inputs[is_fair], labels[is_fair])


def suit(drawn: Candidates, recipe: Recipe, one_at_a_time: bool) -> Flags:
    """Few do, so all are tried together, in whole units of the rate. The rule itself makes the key."""
    settings, weights, labels = recipe.settings, 2 * drawn.starts, drawn.labels
    vectors, signs = np.insert(drawn.inputs, 0, not settings.no_bias, axis=2), np.where(labels, 1, -1)
    wrong_at_zero = np.where(labels, is_wrong(0, True, settings.tie), is_wrong(0, False, settings.tie))
    steps = [slice(point, point + 1) for point in range(recipe.points)] if one_at_a_time else [slice(None)]
    updates, passes = np.zeros((2, len(weights)), dtype=int)  # the second has the last pass with a mistake
    is_good = np.ones(len(weights), dtype=bool)
    most_passes = MOST_PASSES if one_at_a_time else UPDATES + 1
    for number in range(1, most_passes + 1):
        for step in steps:
            leads = np.einsum("ij,ikj->ik", weights, vectors[:, step]) * signs[:, step]
            wrong = (leads < 0) | ((leads == 0) & wrong_at_zero[:, step])
            weights = weights + np.einsum("ik,ikj->ij", wrong * signs[:, step], vectors[:, step])
            updated = wrong.any(axis=1)
            updates += updated
            passes[updated] = number
            is_good &= (np.abs(weights).max(axis=1) <= 2 * LARGEST_WEIGHT) & (recipe.allows_ties | leads.all(axis=1))
    suits: Flags = is_good & (updates == UPDATES) & (passes + 1 >= FEWEST_PASSES) & (passes + 1 <= most_passes)
    return suits


def as_problem(recipe: Recipe, start: Integers, inputs: Integers, labels: Flags) -> Problem:
    settings = recipe.settings
    weights = tuple(tidy(EXACT.multiply(2 * units, settings.rate)) for units in start[settings.no_bias :].tolist())
    points = Points(DecimalMatrix(inputs, 0), labels, default_names(2))
    return Problem("homework", points, replace(settings, weights=(weights,), seed=0), grid=grid_for(settings))
