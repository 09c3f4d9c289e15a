"""Adaline's delta rule, added up over each pass: gradient descent to least squares."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_model import rules
from perceptron_model.errors import SettingError
from perceptron_model.exact.decimals import show
from perceptron_model.exact.matrix import Floats
from perceptron_model.exact.weights import FloatWeights, Weights
from perceptron_model.learners.adaline import SETTLED, Adaline
from perceptron_model.learners.state import State, Stretch
from perceptron_model.learners.step import Row, Step
from perceptron_model.problems import seeded

POWER_ROUNDS = 20
PATIENCE = 20  # passes: at a stable rate every one of them lowers the loss
POINTS_SHOWN = 6
LARGEST_WEIGHT = 1e100
ERRORS_AT_A_TIME = 50_000  # passes times points


class BatchDelta(Adaline):
    name = "batch delta rule"
    introduction = (
        "Adaline aims each sum at a target of 1 or -1. The loss, the mean of the squared errors, is a bowl, and each "
        "step goes straight downhill on it: that is gradient descent."
    )
    comfortable_speed = 8

    @classmethod
    def objection_to(cls, name: str) -> SettingError:
        if name == "order":
            return SettingError(name, "batch-delta takes all the points at once; delta takes them in order")
        return super().objection_to(name)

    @cached_property
    def vectors(self) -> Floats:
        return np.insert(self.seen.floats, 0, 1, axis=1)

    def stable_rate(self) -> float:
        """One over the bowl's steepest curvature, which repeated multiplying brings out. Twice this is the limit."""
        moving = self.vectors if self.settings.learns_bias else self.seen.floats
        direction, curvature = 1 + seeded.uniform(0, "curvature", moving.shape[1]), 0.0
        for _ in range(POWER_ROUNDS):
            direction = (moving @ (direction / np.linalg.norm(direction))) @ moving
            if not (curvature := math.hypot(*direction)):
                return 1.0
            direction /= curvature
        return 1 / curvature

    @property
    def default_passes(self) -> int:
        return max(200, min(200_000, 200_000_000 // max(len(self.points) * self.width, 1)))

    def step(self, state: State) -> State:
        old, earlier_change = state.weights, state.last_change
        if state.loss > self.ceiling**2:
            return self.stepped(state._replace(overshot=True), 0)
        new = rules.batch_delta_rule(old.floats, self.vectors, self.targets, float(self.rate))
        if not np.abs(new).max() < LARGEST_WEIGHT:
            return self.stepped(state._replace(overshot=True), 0)
        state = self.updated(state, new.tolist(), np.zeros(0, dtype=np.intp))
        state = self.stepped(state._replace(pass_start=old, loss=self.loss(state.weights)), 0)
        if state.passes % PATIENCE:
            return state
        # Just at the limit, the steps swing from side to side for ever without growing.
        turned = earlier_change is not None and earlier_change.floats @ (state.weights.floats - old.floats) < 0
        moved = np.abs(state.weights.floats - old.floats).max()
        swinging = bool(turned and self._moves_in_vain(moved, state.loss, state.loss_to_beat))
        return state._replace(overshot=swinging, loss_to_beat=state.loss)

    def _moves_in_vain(self, moved: Any, loss: Any, loss_to_beat: Any) -> Any:
        """For one pass, or for arrays of them."""
        return (moved > 10 * self.negligible) & (loss > loss_to_beat * (1 - 1e-9))

    def advance(self, state: State, steps: int, updates: int) -> Stretch:
        """The rule runs for many passes, which are then all looked over at once. The last is left to `step`."""
        count = min(steps - 1, updates - 1, 32 + state.passes, ERRORS_AT_A_TIME // (len(self.points) + self.width))
        if count < 2 or self.watches_best or state.loss > self.ceiling**2:
            return super().advance(state, steps, updates)
        with np.errstate(all="ignore"):  # passes that run away are cut off
            path = self._path(state.weights.floats, count)
            changes, losses = path[1:] - path[:-1], self.losses(path[1:])
            reviews = np.arange(-(state.passes + 1) % PATIENCE, count, PATIENCE)
            to_beat = np.concatenate([[state.loss_to_beat], losses[reviews]])
            moved, largest = np.abs(changes).max(axis=1), np.abs(path[1:]).max(axis=1)
            is_plain = (largest < LARGEST_WEIGHT) & (losses <= self.ceiling**2)
            is_plain &= moved / np.maximum(largest, self.negligible) > SETTLED
            is_plain[reviews] &= ~self._moves_in_vain(moved[reviews], losses[reviews], to_beat[:-1])
        if taken := int(np.append(is_plain, False).argmin()):
            state = state._replace(
                weights=FloatWeights(path[taken].copy()),
                pass_start=FloatWeights(path[taken - 1].copy()),
                last_change=FloatWeights(changes[taken - 1].copy()),
                late_changes=self._late_changes(state, changes[:taken]),
                step=state.step + taken,
                passes=state.passes + taken,
                updates=state.updates + taken,
                loss=float(losses[taken - 1]),
                loss_to_beat=float(to_beat[np.count_nonzero(reviews < taken)]),
            )
        state = self.step(state)
        return Stretch(state, np.append(losses[:taken], state.loss))

    def _path(self, weights: Floats, count: int) -> Floats:
        """These weights, and those after each of so many passes."""
        path, vectors, targets, rate = [weights], self.vectors, self.targets, float(self.rate)
        is_fixed = not self.settings.learns_bias
        for _ in range(count):
            weights = rules.batch_delta_rule(weights, vectors, targets, rate)
            if is_fixed:
                weights[0] = path[0][0]
            path.append(weights)
        return np.array(path)

    def _late_changes(self, state: State, changes: Floats) -> Weights | None:
        """Added up in the order that single steps would."""
        if self.settings.keep != "average":
            return None
        ages = state.step - state.since + np.arange(len(changes))
        terms = np.vstack([(state.late_changes or self.no_change).floats, ages[:, None] * changes])
        return FloatWeights(np.add.accumulate(terms)[-1].copy())

    def explain(self, before: State, after: State) -> Step:
        errors = (self.targets - self.vectors @ before.weights.floats).clip(-1e150, 1e150)
        shown = "  ".join(
            f"{self.points.describe(i)} {show(error)}" for i, error in enumerate(errors[:POINTS_SHOWN].tolist())
        )
        old, new = self.numbers(before.weights), self.numbers(after.weights)
        rows = (
            Row("error = target - sum", (), shown + " ..." * (len(errors) > POINTS_SHOWN), brief="errors"),
            Row(
                "downhill = total of error × point", self.numbers(FloatWeights(errors @ self.vectors)), brief="downhill"
            ),
            self.change_row(f"change = {show(self.rate)} × downhill", before, after),
            Row("new weights = old + change", new, brief="new W"),
        )
        title = f"pass {after.passes:,}, loss {show(after.loss)}"
        summary = "the weights grow without limit" * (after.updates == before.updates)
        wrong, gist = (
            self.errors(before.weights, self.points),
            f"add {show(self.rate)} × downhill: loss {show(after.loss)}",
        )
        return Step(after.step, after.passes, None, None, *wrong, old, new, title, rows, summary, gist)
