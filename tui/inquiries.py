"""Questions about the open points, asked only when the screen wants them. Slow ones are answered in the background."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from perceptron_model.errors import LabError
from perceptron_model.learners.interface import Learner
from perceptron_model.learners.state import State
from perceptron_model.problems.problem import Problem
from perceptron_model.runs.run import Run
from tui.jobs import Job, Stopped

if TYPE_CHECKING:
    from perceptron_model.runs.advice import Advice
    from perceptron_model.runs.findings import Findings
    from perceptron_model.separability.margin import Widest

ANSWERED_AT_ONCE = 2_000  # numbers
PASSES_BEFORE_VERDICT = 3
ADVICE_AT = (20, 100, 1_000)  # passes; a longer run allows a longer trial of each cure


def size_of(problem: Problem) -> int:
    return len(problem.points) * len(problem.points.names)


class Inquiries:
    def __init__(self) -> None:
        self._answers: dict[str, tuple[Hashable, Any]] = {}
        self._asking: tuple[str, Hashable] | None = None
        self.job: Job[Any] | None = None

    def findings(self, run: Run) -> "Findings | None":
        findings: Findings | None = self._known("findings", run)
        return findings

    def widest(self, run: Run) -> "Widest | None":
        widest: Widest | None = self._known("widest", run)
        return widest

    def advice(self, run: Run) -> "Advice | None":
        """It stands while a later trial is under way."""
        about, advice = self._answers.get("advice", ((None,), None))
        return (
            advice
            if isinstance(about, tuple) and about[0] is run.learner and run.state.passes >= ADVICE_AT[0]
            else None
        )

    def has_answered(self, topic: str, run: Run) -> bool:
        return topic in self._answers and self._answers[topic][0] == subject(topic, run)

    def _known(self, topic: str, run: Run) -> Any:
        return self._answers[topic][1] if self.has_answered(topic, run) else None

    def pursue(self, run: Run, *, verdict: bool, margin: bool) -> None:
        """Take in any answer that has come, and ask the next question that is wanted."""
        if self.job and self.job.is_done():
            job, self.job = self.job, None
            with suppress(LabError):  # with too little memory, the question just stays open
                job.finish()
        if self.job and self._asking and self._asking[1] != subject(self._asking[0], run):
            self.job.cancel()
            self.job = self._asking = None  # an undo may bring the same question back
        is_slow = run.learner.learns and not run.finished and run.state.passes >= PASSES_BEFORE_VERDICT
        will_repeat = run.problem.grid and run.learner.can_repeat  # and that is worth waiting for
        wanted = {
            "findings": verdict or margin or (run.learner.suits_a_pencil and is_slow and not will_repeat),
            "widest": margin,
            "advice": is_slow and run.state.passes >= ADVICE_AT[0] and not run.problem.grid,
        }
        for topic, ask in (("findings", examined), ("widest", widest_line), ("advice", advised)):
            if wanted[topic] and not self.job and not self.has_answered(topic, run):
                self._ask(topic, run, partial(ask, run.learner, run.state))

    def _ask(self, topic: str, run: Run, work: Callable[[Stopped], Any]) -> None:
        about = subject(topic, run)

        def note(answer: Any) -> None:
            self._answers[topic] = about, answer

        if size_of(run.problem) <= ANSWERED_AT_ONCE and len(run.learner.weight_names) <= 30 and topic != "advice":
            note(work(lambda: False))
        elif self._asking != (topic, about):
            self._asking, self.job = (topic, about), Job(topic, work, note)


def subject(topic: str, run: Run) -> Hashable:
    """All that the answer depends on."""
    learner = run.learner
    if topic == "advice":
        return learner, sum(run.state.passes >= passes for passes in ADVICE_AT)
    return (
        learner.points,
        learner.feature_names,
        learner.fixed_biases(run.state),
        learner.settings.scale,
        learner.settings.no_bias,
    )


# The solvers are imported where they are used, since the first screen needs none of them.


def examined(learner: Learner, state: State, stopped: Stopped) -> "Findings":
    from perceptron_model.runs.findings import examine
    from perceptron_model.separability.budget import Budget

    return examine(learner, state, Budget.unlimited(stopped))


def widest_line(learner: Learner, state: State, stopped: Stopped) -> "Widest | None":
    """Its weights have W0 first, even with no bias."""
    from perceptron_model.separability.budget import Budget
    from perceptron_model.separability.margin import widest

    if not (line := learner.as_line()) or not len(line.points):
        return None
    vectors = np.insert(line.seen.floats, 0, float(not line.settings.no_bias), axis=1)
    return widest(vectors, line.points.labels, Budget.unlimited(stopped))


def advised(learner: Learner, state: State, stopped: Stopped) -> "Advice | None":
    from perceptron_model.runs.advice import advise

    return advise(learner, state, stopped)
