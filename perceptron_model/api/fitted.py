"""What one call to `fit` or `partial_fit` has learned. It never changes, and each result waits until it is wanted."""

from array import array
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from perceptron_model.api import arrays
from perceptron_model.api.keywords import new_learner
from perceptron_model.api.labels import Labelling
from perceptron_model.errors import LabError
from perceptron_model.exact.matrix import DecimalMatrix, Floats
from perceptron_model.exact.weights import Weights
from perceptron_model.learners.adaline import Adaline
from perceptron_model.learners.linear import Linear
from perceptron_model.learners.state import Best, State
from perceptron_model.problems.problem import Problem
from perceptron_model.problems.settings import Settings
from perceptron_model.runs.findings import Findings, budget_for, examine, geometry_of
from perceptron_model.runs.outcomes import outcome_word
from perceptron_model.runs.run import Run
from perceptron_model.separability.margin import Geometry

TINY = float(np.finfo(np.float64).tiny)
PICKLED_CELLS = 20_000  # of training data; a pickle leaves out any more
CHEAP_RESULTS = ("confusion", "errors", "mistakes_by_point", "loss", "rate")


class Fitted:
    def __init__(
        self, learner: Linear, run: Run, labelling: Labelling, columns: tuple[Any, ...] | None, earlier: "Fitted | None"
    ) -> None:
        self.learner, self.origin, self.state, self.answering = learner, run.origin, run.state, run.answering()
        self.labelling, self.columns, self.outcome = labelling, columns, outcome_word(run)
        self.mistakes_per_pass: array[int] | None = None
        if learner.measure == "mistakes":
            self.mistakes_per_pass = run.log.values[: run.state.passes - run.origin.passes]
            if earlier and earlier.mistakes_per_pass:
                self.mistakes_per_pass = array("I", earlier.mistakes_per_pass) + array("I", self.mistakes_per_pass)

    # Answering.

    def inputs(self, rows: Any) -> DecimalMatrix:
        settings = self.learner.settings
        inputs = arrays.borrowed_inputs(rows, self.columns, singles_too=not (settings.scale or settings.extra))
        self.check_width(inputs)
        return inputs

    def check_width(self, inputs: DecimalMatrix) -> None:
        if inputs.width != (needed := len(self.learner.points.names)):
            raise LabError(f"X has {inputs.width} features, but Perceptron is expecting {needed} features as input")

    def sums(self, inputs: DecimalMatrix) -> Floats:
        """As scikit-learn wants them. Where floats would show another answer, they are moved just enough to agree."""
        sorting = self.labelling.sorting
        sums: Floats = self.learner.scores(self.settled, inputs.floats)
        answers = self.learner.decide(self.settled, inputs)
        if len(sums) == 1:
            signed = sums[0] if sorting[1] else 0.0 - sums[0]
            agreeing: Floats = np.where(answers == sorting[1], signed.clip(TINY), signed.clip(None, 0))
            return agreeing
        sums, answers = sums[sorting].T, sorting.argsort()[answers]
        rows = np.flatnonzero(sums.argmax(axis=1) != answers)
        sums[rows, answers[rows]] = np.nextafter(sums[rows].max(axis=1), np.inf)
        return sums

    @cached_property
    def settled(self) -> Weights:
        """Their floats are rounded from the exact weights, and so are the same compiled and uncompiled."""
        return self.answering.settled()

    # Results.

    @cached_property
    def weights(self) -> tuple[Any, ...]:
        return self.learner.written(self.answering)

    @cached_property
    def rows(self) -> Floats:
        """The weights as scikit-learn has them, but with W0 in front."""
        rows, sorting = np.array(self.weights, dtype=np.float64, ndmin=2), self.labelling.sorting
        rows = rows[sorting] if len(rows) > 1 else rows if sorting[1] else 0.0 - rows
        rows.flags.writeable = False
        return rows

    @cached_property
    def confusion(self) -> NDArray[np.intp]:
        return self.learner.confusion(self.answering, self.learner.points)

    @cached_property
    def errors(self) -> tuple[int, int | None, int | None]:
        """In all, and with two classes the false positives and the false negatives."""
        learner, points = self.learner, self.learner.points
        positives, negatives = learner.errors(self.answering, points) if learner.as_line() else (None, None)
        return learner.error_count(self.answering, points), positives, negatives

    @cached_property
    def mistakes_by_point(self) -> NDArray[Any] | None:
        counts = self.state.by_point and self.state.by_point.numbers()
        return None if counts is None else counts.astype(np.min_scalar_type(counts.max()))

    @cached_property
    def loss(self) -> float | None:
        return self.learner.loss(self.answering) if isinstance(self.learner, Adaline) else None

    @cached_property
    def rate(self) -> Decimal:
        return self.learner.rate

    @cached_property
    def findings(self) -> Findings:
        return examine(self.learner, self.state, budget_for(self.run()))

    @cached_property
    def geometry(self) -> Geometry | None:
        return geometry_of(self.learner, self.answering, self.findings, budget_for(self.run()))

    def run(self) -> Run:
        if not len(self.learner.points):
            raise LabError(f"this needs the training data, which a pickle keeps only up to {PICKLED_CELLS:,} numbers")
        run = Run(self.learner, self.origin)
        run.state = self.state
        return run

    # Going on, on other points.

    def continued(self, problem: Problem) -> tuple[Linear, State]:
        """A learner for the problem, and its start: these weights and counts, and the average or the best so far."""
        old, state = self.learner, self.state
        weights = old.carried_over(state, problem)
        if weights is None or (old.scaling and _scaled_by(problem.settings) != _scaled_by(old.settings)):
            raise LabError("partial_fit cannot go on with settings that change the scaling: call fit to start afresh")
        learner = new_learner(problem, weights, old.scaling)
        start = learner.start._replace(step=state.step, passes=state.passes, updates=state.updates, since=state.step)
        if (learner.settings.keep, learner.columns) != (old.settings.keep, old.columns):
            return learner, start
        late = state.late_changes and learner.own_form(old.numbers(state.late_changes))
        kept = state.best and learner.own_form(old.numbers(self.answering))
        best = Best(learner.error_count(kept, problem.points), kept) if kept else None
        return learner, start._replace(since=state.since, late_changes=late, best=best)

    # Copying and pickling.

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Without anything that can be worked out again, and without large data."""
        problem, points = self.learner.problem, self.learner.points
        kept = {name: getattr(self, name) for name in (*CHEAP_RESULTS, "labelling", "columns", "outcome")}
        kept |= {name: vars(self)[name] for name in ("mistakes_per_pass", "findings", "geometry") if name in vars(self)}
        if len(points) * len(points.names) <= PICKLED_CELLS:
            problem = replace(problem, points=points.take(np.arange(len(points))))
        else:
            problem = replace(problem, points=points.take(np.arange(0)), settings=replace(problem.settings, order=()))
        kept |= {"origin": _settled(self.origin), "state": _settled(self.state), "answering": self.answering.settled()}
        return kept | {"problem": problem, "scaling": self.learner.scaling}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        self.learner = new_learner(kept.pop("problem"), scaling=kept.pop("scaling"))
        vars(self).update(kept)


def _scaled_by(settings: Settings) -> tuple[object, ...]:
    return settings.extra, settings.learns_bias


def _settled(state: State) -> State:
    """With no ties to the points."""
    return state._replace(
        weights=state.weights.settled(),
        late_changes=state.late_changes and state.late_changes.settled(),
        best=state.best and state.best._replace(weights=state.best.weights.settled()),
        last_change=None,
        by_point=None,
    )
