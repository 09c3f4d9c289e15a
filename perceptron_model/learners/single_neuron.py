"""One neuron for two classes: how it answers, whichever rule trains it."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from perceptron_model import neuron
from perceptron_model.exact.decimals import EXACT, ZERO, Number, divided, show_within, tidy
from perceptron_model.exact.matrix import DecimalMatrix, Flags
from perceptron_model.exact.signs import signs
from perceptron_model.exact.weights import Weights
from perceptron_model.learners.interface import Probe, Unit
from perceptron_model.learners.linear import Linear
from perceptron_model.learners.state import State
from perceptron_model.learners.step import Row
from perceptron_model.problems.points import Points

TIE_RULES = {"off": "fires when sum > 0", "fire": "fires when sum ≥ 0", "mistake": "a tie is wrong"}


class SingleNeuron(Linear):
    def as_line(self) -> "SingleNeuron":
        return self

    def tie_breakers(self, weights: Weights) -> Sequence[int]:
        has_ties = not signs(self.seen, weights).all()
        return [has_ties * (1 if neuron.fires(0, self.settings.tie) else -1)]

    def decide(self, weights: Weights, inputs: DecimalMatrix) -> Flags:
        sides = signs(self.as_seen(inputs), weights)
        return sides >= 0 if neuron.fires(0, self.settings.tie) else sides > 0

    def find_wrong(self, weights: Weights, points: Points) -> Flags:
        sides, labels, tie = signs(self.as_seen(points.inputs), weights), points.labels, self.settings.tie
        missed = sides <= 0 if neuron.is_wrong(0, True, tie) else sides < 0
        mistaken = sides >= 0 if neuron.is_wrong(0, False, tie) else sides > 0
        return (missed & labels) | (mistaken & ~labels)

    def needing_update(self, weights: Weights) -> Flags:
        """`rules.needs_update`, for every point at once."""
        margin, labels = self.settings.margin, self.points.labels
        if margin is None:
            return self.wrong(weights, self.points)
        return np.where(labels, signs(self.seen, weights, margin) <= 0, signs(self.seen, weights, -margin) >= 0)

    def probe(self, weights: Weights, inputs: Sequence[Decimal]) -> Probe:
        vector = self.vector_of(inputs)
        exact = neuron.weighted_sum(weights.decimals, vector)
        total: Number = divided(exact, weights.divisor) if self.is_exact else float(exact)
        return Probe(vector[1:], total, neuron.fires(exact, self.settings.tie))

    def circuit(self, weights: Weights, inputs: Sequence[Decimal]) -> list[list[Unit]]:
        """Drawn with a threshold, the sum leaves W0 out."""
        _, total, fires, _ = self.probe(weights, inputs)
        bias, first = weights.numbers[0], int(not self.settings.no_bias)
        wired = tidy(EXACT.subtract(Decimal(total), Decimal(bias))) if self.is_exact else float(total) - float(bias)
        threshold = bias.copy_negate() if isinstance(bias, Decimal) else -bias
        test = f"{'≥' if self.settings.tie == 'fire' else '>'} {show_within(threshold, 6)}"
        wires = range(first, len(self.weight_names))
        return [[Unit("", wires, wired, test, 0 if first else None, Decimal(fires), bool(fires), "W·X")]]

    def facts(self) -> list[str]:
        return [*super().facts(), TIE_RULES[self.settings.tie]]

    def method(self) -> str:
        return super().method().replace(TIE_RULES["mistake"], "fires when sum > 0, and a sum of 0 is always wrong")

    def change_row(self, title: str, before: State, after: State) -> Row:
        changed = after.last_change if after.updates > before.updates else None
        values = self.numbers(changed) if changed else (ZERO,) * len(self.columns)
        return Row(title, values, "(W0 is fixed)" * self.settings.fixed_bias, brief="change")
