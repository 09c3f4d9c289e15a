"""What the checker says, to people and to programs: about a trace, or about any one set of weights."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from perceptron_model.exact.decimals import ZERO, Numbers, show
from perceptron_model.homework.answers import Answers
from perceptron_model.homework.checking import Checked
from perceptron_model.homework.marking import MOST_WRONG, MarkedUpdate, Marks
from perceptron_model.homework.orders import USUAL
from perceptron_model.homework.shape import Shape, filled
from perceptron_model.homework.stepping import Stepper
from perceptron_model.reports.as_json import exact_json
from perceptron_model.text import counted, listed, quoted

POINTS_NAMED = 20
SIDES = (1, "fire"), (0, "be quiet")


class Feedback(NamedTuple):
    values: dict[str, Any]
    text: str

    @property
    def json(self) -> str:
        return exact_json(self.values)


def on_trace(checked: Checked) -> Feedback:
    marks, stepper, first = checked.marks, checked.key.stepper, checked.marks.first_wrong
    shape, causes = stepper.shape, first.causes if first else () if checked.is_correct else ("kept",)
    values = {
        "correct": checked.is_correct,
        "earned": marks.earned,
        "possible": marks.possible,
        "first_wrong_update": first.number if first else None,
        "cause": causes[0] if causes else None,
        "causes": causes,
        "message": summary(checked),
        "updates": tuple(
            {
                "given": update.given and for_json(update.given, shape),
                "expected": update.due and for_json(expected(update, stepper), shape),
                "causes": update.causes,
            }
            for update in marks.updates
        ),
        "read_as": None if checked.reading == USUAL else checked.reading.describe(shape),
        "passed_over": tuple(checked.passed_over),
    }
    lines = [text for update in marks.updates for text in marked_update(stepper, update)]
    if kept := checked.kept:
        lines.append(
            f"{stepper.settings.keep:<11}{'right' if kept.is_right else 'wrong':<8} {shape.written(kept.given)}"
        )
        lines += [f"{'expected':>19} {shape.written(kept.expected)}"] * (not kept.is_right)
    lines += [""] * bool(lines) + [f"{marks.earned} of {marks.possible}. {summary(checked)}"]
    return Feedback(
        values, "\n".join([*lines, *on_the_marks(marks), *on_the_reading(checked), *on_the_settings(checked)])
    )


def expected(update: MarkedUpdate, stepper: Stepper) -> Numbers:
    weights = update.due.place.weights if update.due else ()
    return weights if stepper.learner.is_exact else stepper.shape.rounded(weights)


def for_json(weights: Numbers, shape: Shape) -> object:
    """As `train` gives them: W0 first even where there is none, and in rows for many classes."""
    rows = tuple(row if shape.has_bias else (ZERO, *row) for row in shape.rows(weights))
    return rows if shape.classes else rows[0]


def summary(checked: Checked) -> str:
    if not (first := checked.marks.first_wrong):
        keep = checked.key.stepper.settings.keep
        return "Correct." if checked.is_correct else f"The updates are right, but the {keep} weights are not."
    fault = "is missing" if first.given is None else "is extra" if first.due is None else "is the first wrong one"
    return f"Update {first.number} {fault}. {first.explanation}"


def marked_update(stepper: Stepper, update: MarkedUpdate) -> Iterator[str]:
    given, due, shape = update.given, update.due, stepper.shape
    word = "right" if not update.causes else "missing" if given is None else "wrong" if due else "extra"
    yield f"update {update.number:<3} {word:<8} {shape.written(given) if given else ''}".rstrip()
    if update.causes and due:
        point = "" if due.point is None else f", point {stepper.points.describe(due.point)}"
        when = f", if{point[1:]} is taken" if stepper.is_free_choice else f", in pass {due.pass_number}{point}"
        yield f"{'expected':>19} {shape.written(expected(update, stepper))}{when}"
    if update.causes:
        yield f"{'':11}{update.explanation}"


def on_the_marks(marks: Marks) -> Iterator[str]:
    if any(update.costs_a_mark for update in marks.updates[:-1]):
        yield "The lines after a wrong one are marked from its weights, or from the right ones."
    if sum(bool(update.causes) for update in marks.updates) == MOST_WRONG:
        yield f"Marking stops after {MOST_WRONG} wrong lines."
    else:
        yield from change_of_length(marks)


def change_of_length(marks: Marks) -> Iterator[str]:
    if not any(update.costs_a_mark for update in marks.updates):
        return
    written = sum(bool(update.due and update.given) for update in marks.updates)
    if written > marks.possible:
        yield f"The right run has {counted(marks.possible, 'update')}, so later lines earn no marks."
    elif marks.earned > marks.right:
        yield f"The slip made the run shorter than its {counted(marks.possible, 'update')}, which costs no more marks."
    elif written < marks.possible and marks.updates[-1].given:
        yield f"These weights end the run after {counted(written, 'update')}, but the right ones take {marks.possible}."


def on_the_reading(checked: Checked) -> Iterator[str]:
    if (reading := checked.reading) != USUAL:
        meaning = ", where θ is the threshold, so that W0 is -θ" * reading.is_threshold
        yield f"The numbers were read as {reading.describe(checked.key.stepper.shape)}{meaning}."
    yield from on_passing_over(checked.passed_over)


def on_passing_over(lines: Mapping[int, str]) -> Iterator[str]:
    if lines:
        yield f"Passed over, as not weights: {listed([f'line {at} {quoted(text)}' for at, text in lines.items()], 6)}."


def on_the_settings(checked: Checked) -> Iterator[str]:
    """What a student could not tell from the flags alone."""
    key, stepper = checked.key, checked.key.stepper
    settings, shape, learner = stepper.settings, stepper.shape, stepper.learner
    if stepper.is_free_choice:
        yield f"Any wrong point may be taken next. The marks are out of the seed's own {len(key.moves):,} updates."
    elif (settings.shuffle or settings.order == "random") and not checked.is_correct:
        number = first.due.pass_number if (first := checked.marks.first_wrong) and first.due else 1
        yield f"In pass {number} the points are taken in the order {stepper.order_in_pass(number)}."
    if settings.scale and not checked.is_correct:
        yield f"The weights are for scaled inputs: {dict(learner.start_facts(learner.start))['scaling']}."
    if shape.tolerance:
        yield f"A weight may be out by {show(shape.tolerance)}, so {shape.places} decimal places are enough."
    if not learner.is_exact and not settings.max_updates:
        yield f"It was marked over {counted(key.passes, 'pass')}. --max-passes or --max-updates sets how far to go."
    if settings.keep != "last" and stepper.is_free_choice:
        yield f"The {settings.keep} weights depend on the points that were chosen, and are not checked."
    elif settings.keep != "last" and not checked.kept:
        yield f"--keep changes no update. To have its weights checked too, add a line that begins '{settings.keep}:'."


def on_any_line(stepper: Stepper, answers: Answers) -> Feedback:
    """Only the last set of weights counts, however it was reached."""
    points, shape, learner = stepper.points, stepper.shape, stepper.learner
    weights, wrong, cause, sentences = shape.start, [], None, []
    for answer in (sets := [*answers.trace, *filter(None, [answers.kept])]):
        weights = filled(answer.weights, weights)
    if not sets:
        cause, sentences = "incomplete", ["There are no weights to check."]
    else:
        wrong = np.flatnonzero(learner.wrong(learner.own_form(weights), points)).tolist()
        verdict = f"get {counted(len(wrong), 'point')} wrong" if wrong else "get every point right"
        sentences.append(f"The weights {shape.written(weights)} {verdict}.")
        for label, should in enumerate(f"be {name}" for name in shape.classes) if shape.classes else SIDES:
            if names := [points.describe(index) for index in wrong if points.labels[index] == label]:
                sentences.append(f"Should {should}: {listed(names, POINTS_NAMED)}.")
        if stepper.settings.fixed_bias and weights[:: shape.width] != (fixed := shape.start[:: shape.width]):
            cause = "bias"
            sentences.append(f"But W0 is fixed at {', '.join(map(show, fixed))}.")
    correct = not wrong and cause is None
    message = " ".join(["Correct." if correct else "Not correct.", *sentences])
    values = {
        "correct": correct,
        "earned": int(correct),
        "possible": 1,
        "first_wrong_update": None,
        "cause": cause,
        "message": message,
        "wrong_points": tuple({"number": index + 1, "inputs": points.inputs.row(index)} for index in wrong),
        "passed_over": tuple(answers.passed_over),
    }
    return Feedback(values, "\n".join([message, *on_passing_over(answers.passed_over)]))
