"""All that a report says about how a run stands, worked out once."""

from typing import NamedTuple

from perceptron_model.exact.weights import Weights
from perceptron_model.learners.state import State
from perceptron_model.runs.advice import advise
from perceptron_model.runs.findings import Findings, examine, geometry_of
from perceptron_model.runs.run import Run
from perceptron_model.separability.budget import Budget
from perceptron_model.separability.margin import Geometry


class Result(NamedTuple):
    run: Run
    state: State  # the run's own, except that an average may have gone on
    answering: Weights
    findings: Findings
    geometry: Geometry | None
    advice: str

    @classmethod
    def of(cls, run: Run, budget: Budget) -> "Result":
        learner, state = run.learner, run.answering_state()
        answering, findings = learner.answering(state), examine(learner, run.state, budget)
        found = advise(learner, run.state, budget.stop)
        advice = found.sentence(" ".join(f"--{cure}" for cure in found.cures)) if found else ""
        geometry = geometry_of(learner, answering, findings, budget)
        return cls(run, run.state._replace(step=state.step), answering, findings, geometry, advice)
