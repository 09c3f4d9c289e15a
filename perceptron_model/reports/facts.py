"""What a page says before and after the steps, as labelled lines."""

from collections.abc import Iterator

from perceptron_model.exact.decimals import show
from perceptron_model.exact.weights import Weights
from perceptron_model.learners.interface import Fact
from perceptron_model.learners.wording import MOST_NAMES, vector
from perceptron_model.problems.points import Points
from perceptron_model.reports.result import Result
from perceptron_model.runs import outcomes
from perceptron_model.runs.bound import bound_applies
from perceptron_model.runs.run import Run
from perceptron_model.separability.margin import Geometry
from perceptron_model.text import counted, listed

MOST_CHARTED = 30  # passes, or points


def setup(run: Run) -> Iterator[Fact]:
    problem, learner = run.problem, run.learner
    held_out = "" if problem.test is None else f"; {len(problem.test):,} more are kept for the test"
    yield "points", f"{len(problem.points):,}, {by_class(problem.points)}{held_out}"
    yield "inputs", (inputs := listed(learner.feature_names, MOST_NAMES))
    yield from (("note", note) for note in problem.notes if note != f"Inputs: {inputs}.")
    yield "learner", learner.method()
    yield from learner.start_facts(run.origin)


def by_class(points: Points) -> str:
    counts = [int((points.labels == place).sum()) for place in range(len(points.classes))]
    if points.has_many_classes:
        each = [f"{count:,} of {name}" for count, name in zip(counts, points.classes, strict=True)]
        return f"in {len(counts)} classes: {listed(each, MOST_NAMES)}"
    return (
        f"of which {counts[1]:,} should fire ({points.classes[1]}) and {counts[0]:,} should not ({points.classes[0]})"
    )


def result(result: Result) -> Iterator[Fact]:
    run = result.run
    learner, state = run.learner, run.state
    yield "outcome", f"{outcomes.outcome_word(run)}. {outcomes.describe(run, result.findings)}"
    if result.advice:
        yield "advice", result.advice
    further = f" and {counted(state.position, 'step')}" * bool(state.position)
    yield "passes", f"{state.passes:,}{further}, with {counted(state.updates, 'update')}"
    if run.chart:
        yield learner.measure, by_pass(run)
    if state.by_point and len(learner.points) <= MOST_CHARTED:
        yield "by point", f"{', '.join(map(str, state.by_point.numbers().tolist()))} updates"
    yield from learner.weight_facts(result.state, result.answering)
    yield from errors(run, result.answering)
    if (best := learner.best(state)) and best.errors and run.problem.settings.keep != "best":
        counts = "; ".join(f"{label} {text}" for label, text in errors(run, best.weights))
        yield "best met", f"{vector(learner.numbers(best.weights))}{' scaled' * learner.settings.scale}, with {counts}"
    if run.problem.points.has_many_classes:
        yield from confusions(result)
    yield "verdict", outcomes.describe_verdict(learner, result.findings)
    if result.geometry:
        yield from margins(run, result.geometry)


def by_pass(run: Run) -> str:
    def written(value: float) -> str:
        return show(value) if isinstance(value, float) else str(value)

    chart = run.chart
    if len(chart) == run.state.passes <= MOST_CHARTED:
        return f"{', '.join(written(value) for _, value in chart)} by pass"
    spaced = dict(chart[(len(chart) - 1) * fifth // 4] for fifth in range(5))
    return ", ".join(f"{written(value)} in pass {number:,}" for number, value in spaced.items())


def errors(run: Run, weights: Weights) -> Iterator[Fact]:
    sets: dict[str, Points | None] = {"errors": run.problem.points, "test errors": run.problem.test}
    for label, points in sets.items():
        if points is not None:
            count, kinds = run.learner.error_count(weights, points), ""
            if count and not points.has_many_classes:
                positives, negatives = run.learner.errors(weights, points)
                kinds = f" ({counted(positives, 'false positive')}, {counted(negatives, 'false negative')})"
            yield label, f"{count:,} of {len(points):,}{kinds}"


def confusions(result: Result) -> Iterator[Fact]:
    """The commonest, among the test points if there are any."""
    points = result.run.problem.test or result.run.problem.points
    table = result.run.learner.confusion(result.answering, points).tolist()
    cells = [(count, true, answer) for true, row in enumerate(table) for answer, count in enumerate(row)]
    mixed = sorted((cell for cell in cells if cell[0] and cell[1] != cell[2]), key=lambda cell: -cell[0])
    if mixed:
        each = [f"{points.classes[true]} as {points.classes[answer]} ({count:,})" for count, true, answer in mixed]
        yield "misread", listed(each, 6) + " among the test points" * (points is result.run.problem.test)


def margins(run: Run, geometry: Geometry) -> Iterator[Fact]:
    radius, margin, _, widest, bound = geometry
    if radius is None or widest is None or bound is None:
        return
    vectors = "the points" if run.problem.settings.no_bias else "the vectors (1, X1, ...)"
    own = "" if margin is None else f"{show(margin)} for these weights, and "
    yield "margin", f"{own}{show(widest)} at the widest, among {vectors} within a radius of {show(radius)}"
    if bound_applies(run.learner):
        yield "bound", f"(radius / widest margin)² = {show(bound) if bound < 1000 else f'{bound:,.0f}'} updates at most"
