"""The batch rule: one update for all the mistakes of a pass."""

from decimal import Decimal
from functools import partial

import numpy as np

from perceptron_model import rules
from perceptron_model.errors import SettingError
from perceptron_model.exact.decimals import EXACT, Numbers, show
from perceptron_model.exact.matrix import Indices
from perceptron_model.exact.weights import Weights
from perceptron_model.learners.single_neuron import SingleNeuron
from perceptron_model.learners.state import State, Stretch
from perceptron_model.learners.step import Row, Step
from perceptron_model.learners.sweep.batch import pass_in_floats

POINTS_NAMED = 6
SWEPT_NUMBERS = 100


class Batch(SingleNeuron):
    name = "batch rule"
    introduction = (
        "Each step looks at every point, adds up the false negatives, takes away the false positives, and adds that, "
        "times the rate, to the weights."
    )
    uses = (*SingleNeuron.uses, "margin")
    can_repeat = True

    @classmethod
    def objection_to(cls, name: str) -> SettingError:
        return SettingError(name, "the batch rule takes all the points at once; the online rule takes them in order")

    def step(self, state: State) -> State:
        negatives, positives = self._mistakes(state.weights)
        if count := len(negatives) + len(positives):
            weights = rules.batch_rule(
                state.weights.decimals, self._total(negatives), self._total(positives), self.rate
            )
            state = self.updated(state, weights, np.concatenate([negatives, positives]))
        return self.stepped(state, count)

    def advance(self, state: State, steps: int, updates: int) -> Stretch:
        return super().advance(state, steps, updates) if 1 in (steps, updates) else self.skip(state, steps, updates)

    def skip(self, state: State, steps: int, updates: int) -> Stretch:
        """With few numbers, the rule itself is as quick."""
        if len(self.points) * self.width < SWEPT_NUMBERS:
            return super().advance(state, steps, updates)
        return self.walk(state, steps, updates, partial(pass_in_floats, self))

    def _mistakes(self, weights: Weights) -> tuple[Indices, Indices]:
        wanted, labels = self.needing_update(weights), self.points.labels
        return np.flatnonzero(wanted & labels), np.flatnonzero(wanted & ~labels)

    def _total(self, points: Indices) -> Numbers:
        """Their vectors added up."""
        return Decimal(len(points)), *self.seen.total(points, np.ones(len(points), dtype=np.int64))

    def explain(self, before: State, after: State) -> Step:
        negatives, positives = self._mistakes(before.weights)
        missed, mistaken = self.shown(self._total(negatives)), self.shown(self._total(positives))
        old, new = self.numbers(before.weights), self.numbers(after.weights)
        strict = self.settings.margin is None
        kinds = ("false negatives", "false positives") if strict else ("sums too low", "sums too high")
        briefs = ("FN", "FP") if strict else ("low", "high")
        rows = (
            Row(f"(a) {kinds[0]}", missed, self._named(negatives), brief=f"(a) {briefs[0]}"),
            Row(f"(b) {kinds[1]}", mistaken, self._named(positives), brief=f"(b) {briefs[1]}"),
            Row("(c) gradient = a - b", tuple(map(EXACT.subtract, missed, mistaken)), brief="gradient"),
            self.change_row(f"(d) change = {show(self.rate)} × gradient", before, after),
            Row("(e) new weights = old + change", new, brief="new W"),
        )
        count = len(negatives) + len(positives)
        found = f"{count or 'none'} wrong{'' if strict or not count else ' or within the margin'}"
        said = ("", f"{found}: add {show(self.rate)} × gradient") if count else ("none wrong, no change", "")
        errors, title = self.errors(before.weights, self.points), f"pass {after.passes:,}, {found}"
        return Step(after.step, after.passes, None, None, *errors, old, new, title, rows, *said)

    def _named(self, indices: Indices) -> str:
        names = " ".join(self.points.describe(index) for index in indices[:POINTS_NAMED].tolist())
        return f"{len(indices):,}: {names} ..." if len(indices) > POINTS_NAMED else names or "none"
