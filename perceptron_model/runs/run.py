"""A run: stepping forward and back through what a learner does, and noticing how it ends."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from perceptron_model.exact.decimals import Number
from perceptron_model.exact.weights import Weights
from perceptron_model.learners.interface import Learner
from perceptron_model.learners.registry import learner_for
from perceptron_model.learners.state import Outcome, PassEnds, State, Stretch
from perceptron_model.learners.step import Step
from perceptron_model.problems.problem import Problem
from perceptron_model.problems.settings import MAX_PASSES
from perceptron_model.runs.checkpoints import ENDLESS, Checkpoints
from perceptron_model.runs.cost import is_quick_to_replay
from perceptron_model.runs.history import PassLog
from perceptron_model.runs.pace import Go, Pace
from perceptron_model.runs.repeats import Repeats
from perceptron_model.runs.trail import Trail

Chart = Sequence[tuple[int, float]]  # a pass's number, and its mistakes or loss

PASSES_CHARTED = 1_100  # enough for the whole of a run to the default limit
LAPS_SHOWN = 2  # of a cycle, after the first


class Run:
    def __init__(self, learner: Learner, origin: State | None = None, *, every_pass: bool = False) -> None:
        """With `every_pass` no pass's mistakes are forgotten, at a cost of a few bytes each."""
        self.learner = learner
        self.origin = self.state = origin or learner.start
        self.earlier_chart: Chart = ()  # from before the last edit
        self.edit_marks: tuple[int, ...] = ()  # the passes after which edits were made
        self.ending = self._at_limit(self.origin)  # may lie ahead, after stepping back
        self.average_through = 0  # the step to which an average goes on, even if the run ends sooner
        self.trail: Trail | None = None
        most_mistakes = len(learner.points) if learner.measure == "mistakes" else None
        capacity = math.inf if every_pass and most_mistakes is not None else PASSES_CHARTED
        self.log = PassLog(self.origin.passes + 1, most_mistakes, capacity)
        self._checkpoints = Checkpoints(learner, self.origin)
        self._repeats: Repeats | None = None
        self._furthest = self.origin.step
        self._pace = Pace()
        self._record: Step | None = None

    @classmethod
    def of(cls, problem: Problem, *, every_pass: bool = False) -> "Run":
        return cls(learner_for(problem), every_pass=every_pass)

    @property
    def problem(self) -> Problem:
        return self.learner.problem

    @property
    def weights(self) -> tuple[Number, ...]:
        """The run's own, as people see them."""
        return self.learner.numbers(self.state.weights)

    @property
    def outcome(self) -> Outcome | None:
        return self.ending if self.ending and self.ending.step <= self.state.step else None

    @property
    def finished(self) -> bool:
        """Whether there is no next step. A cycle goes on for ever, unless its updates are limited."""
        has_ended = self.outcome is not None and self.outcome.kind != "cycle"
        return has_ended or not self.learner.steps_per_pass or self._at_limit(self.state) is not None

    @property
    def chart(self) -> Chart:
        state, chart = self.state, self.log.chart(self.state.passes, PASSES_CHARTED)
        if chart and not state.position and chart[-1][0] < state.passes:
            chart.append((state.passes, self.learner.charted(state)))
        return [*self.earlier_chart, *chart]

    @property
    def record(self) -> Step | None:
        """The step that led here."""
        if self.state.step == self.origin.step:
            return None
        if self._record is None or self._record.number != self.state.step:
            self._record = self.learner.explain(self.state_at(self.state.step - 1), self.state)
        return self._record

    # Going forward.

    def step(self) -> None:
        self.advance(1)

    def advance(
        self,
        steps: float,
        *,
        updates: float = math.inf,
        seconds: float = math.inf,
        stop_at_cycle: bool = False,
        should_stop: Callable[[], bool] | None = None,
    ) -> None:
        """Take up to so many steps and updates, for up to about so many seconds."""
        deadline, self._pace.taken = time.perf_counter() + seconds, 0.0
        go: Go = self.learner.advance if 1 in (steps, updates) else self.learner.skip
        go = go if seconds == math.inf else partial(self._pace.keep, go, seconds)
        last_step = int(min(self.state.step + steps, ENDLESS))
        last_update = int(min(self.state.updates + updates, self.problem.settings.max_updates or ENDLESS))
        while not self.finished and time.perf_counter() + self._pace.taken / 2 < deadline:
            if self.ending and (stop_at_cycle or self.ending.kind != "cycle"):
                last_step = min(last_step, self.ending.step)
            before = self.state
            steps, updates = last_step - before.step, last_update - before.updates
            if steps <= 0 or updates <= 0 or (should_stop and should_stop()):
                break
            if self.trail and (wanted := self.trail.next_update) is not None:
                updates = min(updates, wanted - before.updates)
            if before.step < self._furthest:  # after stepping back, the same ground is covered again
                steps = min(steps, self._furthest - before.step)
            self._arrive(go(before, steps, updates))
            if stop_at_cycle and self.ending and before.step < self.ending.step:
                self.go_back_to(self.ending.step)

    def _arrive(self, stretch: Stretch) -> None:
        before, self.state = self.state, stretch.state
        self._checkpoints.recent.append(before)
        if self.trail:
            self.trail.note(self.state)
        if before.step == self._furthest:
            self._furthest = self.state.step
            self._checkpoints.spread.add(self.state.step, self.state)
            self.log.add(before.passes + 1, stretch.measures)
            self.ending = self.ending or self._ending(before, stretch.ends)

    def train(self, passes: int | None = None, should_stop: Callable[[], bool] | None = None) -> None:
        """To the end, the first repeat, or so many more passes. Given a limit, an average covers every pass of it."""
        last_step = self.state.step + self.steps_to_finish(self.default_passes if passes is None else passes)
        lateness = -1
        while lateness < self._lateness:  # go on until any repeat within the limit has been seen
            lateness = self._lateness
            self.advance(last_step + lateness - self.state.step, stop_at_cycle=True, should_stop=should_stop)
        self.go_back_to(min(last_step, self.ending.step) if self.ending else last_step)
        if passes is not None and self.outcome and self.problem.settings.keep == "average":
            self.average_through = last_step

    @property
    def _lateness(self) -> int:
        """The steps that may go by before a repeat is noticed."""
        return (self._repeats.spacing - 1) * self.learner.steps_per_pass if self._repeats else 0

    @property
    def default_passes(self) -> int:
        """Enough to reach a limit on updates, if there is one."""
        return max(self.learner.default_passes, min(self.problem.settings.max_updates or 0, MAX_PASSES))

    def steps_to_finish(self, passes: int) -> int:
        """How many steps finish so many more passes, the one under way included."""
        return passes * self.learner.steps_per_pass - self.state.position

    def next_update(self) -> None:
        """On to the next step that makes an update, or to the end of the run."""
        self.advance(2 * self.learner.steps_per_pass, updates=1)  # an update, or a clean pass, comes within two passes

    # Going back.

    def back(self) -> None:
        self.go_back_to(self.state.step - 1)

    def reset(self) -> None:
        self.state = self.origin

    def go_back_to(self, step: int) -> None:
        self.state = self.state_at(max(self.origin.step, min(step, self.state.step)))

    def state_at(self, step: int) -> State:
        return self._checkpoints.state_at(step, self.state)

    def steps(self) -> Iterator[Step]:
        """The record of each step so far, replayed."""
        before = self.origin
        while before.step < self.state.step:
            after = self.learner.step(before)
            yield self.learner.explain(before, after)
            before = after

    # The answer.

    def answering_state(self) -> State:
        """The state whose weights answer. Only an average can carry it past the end of the run."""
        state, outcome = self.state, self.outcome
        if not outcome or outcome.kind in ("limit", "stalled"):
            return state
        last_update = self.problem.settings.max_updates or ENDLESS
        while outcome.kind == "cycle" and state.step < self.average_through and state.updates < last_update:
            state = self.learner.advance(state, self.average_through - state.step, last_update - state.updates).state
        return state if outcome.kind == "cycle" else state._replace(step=max(state.step, self.average_through))

    def answering(self) -> Weights:
        return self.learner.answering(self.answering_state())

    # Edits, and the trail.

    def edited(self, problem: Problem) -> "Run":
        """A run on changed points or settings that starts a new pass from the current weights, if they still fit."""
        state = self.state
        if not state.step or (weights := self.learner.carried_over(state, problem)) is None:
            return Run.of(problem)
        learner = learner_for(problem, weights)
        run = Run(learner, fresh_pass(learner, state))
        chart = self.chart
        run.earlier_chart = chart[:: math.ceil(2 * len(chart) / PASSES_CHARTED) or 1]
        run.edit_marks = tuple(dict.fromkeys((*self.edit_marks, run.origin.passes)))
        if self.trail:
            run.keep_trail().follows(self.trail, state)
        return run

    def keep_trail(self) -> Trail:
        """From now on, and for the way so far if that is quick to find again."""
        if not self.trail:
            replay = Run(
                self.learner, self.origin if is_quick_to_replay(self.learner, self.origin, self.state) else self.state
            )
            self.trail = replay.trail = Trail(self.learner, replay.origin)
            replay.advance(self.state.step - replay.origin.step)
        return self.trail

    # Endings.

    def _ending(self, before: State, ends: PassEnds | None) -> Outcome | None:
        ended = self._at_limit(self.state) or self.learner.ending(self.state)
        if not ends or not len(ends.rough) or (ended and ended.kind == "converged"):
            return ended
        if not self._repeats:
            self._repeats = Repeats(self.origin, self.learner.pass_ends([self.origin]), self.problem.weight_rows)
        if not (found := self._repeats.first(before.passes + 1, ends, lambda passes: self._after_pass(passes).weights)):
            return ended
        began, closed = map(self._after_pass, found)
        if self.trail:
            self.trail.last_update = closed.updates + LAPS_SHOWN * (closed.updates - began.updates)
        is_tied = ended is not None and ended.step == closed.step
        return ended if is_tied else Outcome("cycle", closed.step, closed.passes, began.passes + 1)

    def _at_limit(self, state: State) -> Outcome | None:
        limit = self.problem.settings.max_updates
        return Outcome("limit", state.step, state.passes) if limit and state.updates >= limit else None

    def _after_pass(self, passes: int) -> State:
        return self._checkpoints.after_pass(passes, self.state)

    @cached_property
    def first_lap(self) -> tuple[int, int]:
        """Once a cycle has closed: the updates made when it began, and when it closed. Finding them means a replay."""
        assert self.ending
        began = self._after_pass(max(self.ending.repeats_pass - 1, self.origin.passes))
        return began.updates, self._after_pass(self.ending.passes).updates


def fresh_pass(learner: Learner, state: State) -> State:
    """The learner's start, with the counts of an earlier run. A pass that was under way is cut short."""
    passes = state.passes + (state.position > 0)
    return learner.start._replace(step=state.step, passes=passes, updates=state.updates, since=state.step)
