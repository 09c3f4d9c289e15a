"""A run's result as JSON, with each decimal in its exact digits."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from perceptron_model.exact.decimals import show
from perceptron_model.problems.points import Points
from perceptron_model.reports.result import Result
from perceptron_model.runs import outcomes
from perceptron_model.runs.cost import is_quick_to_replay
from perceptron_model.runs.run import Run

NUMBERS_AT_A_TIME = 1 << 16


def render(result: Result) -> str:
    lines = (f"  {json.dumps(key)}: {exact_json(value)}" for key, value in values_of(result).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def exact_json(value: Any) -> str:
    """The json module would turn a decimal into a float, and so round it."""
    if isinstance(value, Decimal):
        return show(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)}: {exact_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return "[" + ", ".join(map(exact_json, value)) + "]"
    if isinstance(value, Iterator):  # of up to millions of plain numbers
        blocks = iter(lambda: list(islice(value, NUMBERS_AT_A_TIME)), [])
        return "[" + ", ".join(json.dumps(block)[1:-1] for block in blocks) + "]"
    return json.dumps(value)


def values_of(result: Result) -> dict[str, Any]:
    run, verdict = result.run, result.findings.verdict
    problem, learner, state, points = run.problem, run.learner, run.state, run.problem.points
    own = learner.results(result.state, result.answering)
    values: dict[str, Any] = {
        "outcome": outcomes.outcome_word(run),
        "passes": state.passes,
        "updates": state.updates,
        "weights": own["weights"],
        "mistakes_per_pass": iter(mistakes_per_pass(run)) if learner.measure == "mistakes" else None,
        **error_values(result, points),
        "separable": verdict.separable,
        "rows": len(points),
        "skipped_rows": problem.skipped_rows,
        "features": learner.feature_names,
        "classes": points.classes
        if points.has_many_classes
        else dict(zip(("quiet", "fires"), points.classes, strict=True)),
        "steps": state.step,
    }
    if problem.test is not None:
        values["test"] = {"rows": len(problem.test), **error_values(result, problem.test)}
    values |= own
    values["mistakes_by_point"] = state.by_point and state.by_point.numbers().tolist()
    values["geometry"] = result.geometry and result.geometry._asdict()
    if run.outcome and run.outcome.kind == "cycle":
        values["cycle"] = {"from_pass": run.outcome.repeats_pass, "to_pass": run.outcome.passes}
    if learner.fixed_biases(state):
        values["separable_with_fixed_bias"] = result.findings.with_fixed_bias
    if verdict.separable:
        values["separating_weights"] = problem.in_rows(verdict.weights) if points.has_many_classes else verdict.weights
    elif verdict.crossing:
        values["crossing_points"] = [index + 1 for index in verdict.crossing]
    values["message"] = f"{outcomes.describe(run, result.findings)} {result.advice}".rstrip()
    return values | {"verdict": outcomes.describe_verdict(learner, result.findings), "notes": problem.notes}


def error_values(result: Result, points: Points) -> dict[str, Any]:
    learner = result.run.learner
    if points.has_many_classes:
        table = learner.confusion(result.answering, points).tolist()
        wrong = len(points) - sum(row[place] for place, row in enumerate(table))
        return {"errors": wrong, "false_positives": None, "false_negatives": None, "confusion": table}
    errors = learner.errors(result.answering, points)
    return {"errors": sum(errors), **errors._asdict()}


def mistakes_per_pass(run: Run) -> Iterable[float | None]:
    """A long run in the app, or in a saved file, remembers only some of its passes. The others are null."""
    log, first, last = run.log, run.origin.passes + 1, run.state.passes
    if log.spacing > 1 and is_quick_to_replay(run.learner, run.origin, run.state):
        replay = Run(run.learner, run.origin, every_pass=True)
        replay.advance(run.state.step - run.origin.step)
        log = replay.log
    known = dict(run.chart)
    if log.spacing > 1:
        return map(known.get, range(1, last + 1))
    return chain(map(known.get, range(1, first)), islice(log.values, last + 1 - first))
