"""The weights: a list with a signed bar, a value and the last change for each, or a row for each class."""

import re
from collections.abc import Sequence
from decimal import Decimal

from perceptron_model.exact.decimals import Number, show_within
from perceptron_model.learners.interface import Group
from tui.drawing.canvas import Canvas, Click, page_of
from tui.drawing.prose import width_of
from tui.painters.marks import INKS, Marks
from tui.painters.scene import Scene
from tui.terminal.palette import Role

SHORTEST_BAR, LONGEST_NUMBER, PITCH = 5, 12, 7
FIRST_WORD = re.compile(r"^(W\d+ \w)[^\W_]+[ _.-](?=.)")  # of the input's name, after its initial
KEPT_TITLES = {"best": "best", "average": "mean"}


def selects(canvas: Canvas, scene: Scene, index: int) -> None:
    """A click selects this weight, a second click types it, and the wheel goes through the list."""

    def clicked(click: Click) -> str | None:
        if click.button != "left":
            return {"up": "J", "down": "j"}.get(click.button)
        again, scene.sight.selected = scene.sight.selected == index, index
        return "w" if again else None

    canvas.on_click(clicked)


def group_of(scene: Scene) -> Group:
    return next(group for group in scene.learner.groups if scene.sight.selected in group.places)


def weight_rows(scene: Scene) -> int:
    """To show them all. Of a network, it is one neuron at a time."""
    groups = scene.learner.groups
    return 1 + (len(groups) if scene.points.has_many_classes else max(len(group.places) for group in groups))


def paint_weights(canvas: Canvas, scene: Scene) -> None:
    (paint_rows if scene.points.has_many_classes else paint_list)(canvas, scene)


def told_apart(canvas: Canvas, labels: list[str], width: int) -> list[str]:
    """Cut at the end, `petal length` and `petal width` would look alike. Then they become `p.length` and `p.width`."""
    cut = [canvas.shortened(label, width) for label in labels]
    names = [label.partition(" ")[2] for label in cut]
    return [
        canvas.shortened(FIRST_WORD.sub(r"\1.", label), width) if name and names.count(name) > 1 else short
        for label, short, name in zip(labels, cut, names, strict=True)
    ]


def paint_list(canvas: Canvas, scene: Scene) -> None:
    learner, group, state = scene.learner, group_of(scene), scene.state
    page = page_of(scene.sight.selected - group.places.start, canvas.height - 1, len(group.places))
    rows = group.places[page.start : page.stop]
    if not rows:
        return
    columns: dict[str, Sequence[Number]] = {"now": scene.weights}
    columns["change"] = learner.numbers(state.last_change) if state.last_change else (0,) * len(scene.weights)
    if scene.keeps_others or scene.best:
        kept = scene.best.weights if scene.best else scene.answering
        columns[KEPT_TITLES.get(scene.problem.settings.keep, "best")] = learner.numbers(kept)
    inputs = [""] * len(rows) if scene.problem.picture else [learner.weight_inputs[row] for row in rows]
    labels = [f"{group.headings[place]} {name}".strip() for place, name in zip(page, inputs, strict=True)]
    label_width = min(max(map(width_of, labels)), canvas.width - PITCH * len(columns) - 1) + 1
    widest = min(
        (canvas.width - min(label_width, 9)) // len(columns) - 1, LONGEST_NUMBER if len(columns) < 3 else PITCH
    )

    right = canvas.width
    for title, values in reversed(columns.items()):
        changes = title == "change"
        texts = ["" if changes and not values[row] else show_within(values[row], widest, changes) for row in rows]
        is_earlier = changes and scene.record is not None and not scene.just_updated
        canvas.put_right(right, 0, "last" if is_earlier else title, Role.FAINT)
        for y, text in enumerate(texts, 1):
            canvas.put_right(right, y, text, Role.STRONG if title == "now" else Role.FAINT if is_earlier else Role.TEXT)
        right -= max(PITCH - 1, len(title), *map(len, texts)) + 1

    unseen, title = len(scene.weights) - len(rows), f"Weights{f' of {group.name}' * bool(group.name)}"
    more = f"j: {unseen} more" * bool(unseen)
    end = canvas.put(0, 0, canvas.shortened(title, right), Role.STRONG)
    if unseen:
        canvas.part(0, 0, right, 1).put(
            end + 1, 0, more if end + len(more) < right else f"j{canvas.glyphs.arrows[1]}", Role.KEY
        )
    else:
        canvas.put(end + 2, 0, threshold(scene, right - end - 2), Role.FAINT)
    label_width = min(label_width, right, max(right - SHORTEST_BAR, 8))
    largest = float(abs(state.weights.floats).max()) or 1.0
    for y, (row, label) in enumerate(
        zip(rows, told_apart(canvas, labels, label_width - (label_width < right)), strict=True), 1
    ):
        canvas.put(
            0, y, label, *((Role.ON_HIGHLIGHT, Role.HIGHLIGHT) if row == scene.sight.selected else (Role.TEXT, None))
        )
        if right - label_width >= SHORTEST_BAR:
            paint_bar(canvas.part(label_width, y, right - label_width, 1), float(scene.weights[row]) / largest)
        selects(canvas.part(0, y, None, 1), scene, row)


def paint_bar(canvas: Canvas, share: float) -> None:
    middle = (canvas.width - 1) // 2
    bar = canvas.glyphs.bar * max(round(abs(share) * middle), share != 0)
    canvas.put(middle, 0, canvas.glyphs.upright, Role.RULE)
    canvas.put(middle + 1 if share > 0 else middle - len(bar), 0, bar, INKS[share > 0])


def paint_rows(canvas: Canvas, scene: Scene) -> None:
    learner, marks, groups = scene.learner, Marks(scene.points, canvas.look), scene.learner.groups
    chosen_row, chosen_column = divmod(scene.sight.selected, len(learner.columns))
    left = max(
        7,
        min(2 + max(width_of(group.name) for group in groups), 12, canvas.width - PITCH * min(len(learner.columns), 5)),
    )
    columns = page_of(chosen_column, (canvas.width - left) // (PITCH - 1), len(learner.columns))
    rows, pitch = (
        page_of(chosen_row, canvas.height - 1, len(groups)),
        min((canvas.width - left) // max(len(columns), 1), 10),
    )
    numbers, step = learner.numbers(scene.answering), scene.record
    changed = (
        (step.answer, int(scene.points.labels[step.point])) if step and step.mistakes and step.point is not None else ()
    )
    x = canvas.put(0, 0, KEPT_TITLES.get(scene.problem.settings.keep, "weights").capitalize(), Role.STRONG)
    canvas.put(x + 1, 0, "j" * (len(rows) * len(columns) < len(numbers)), Role.KEY)
    for y, row in enumerate(rows, 1):
        name = groups[row].name
        canvas.put(
            0,
            y,
            canvas.shortened(name if name == marks.shapes[row] else f"{marks.shapes[row]} {name}", left),
            marks.inks[row],
        )
        for back, column in enumerate(reversed(columns)):
            right, place = canvas.width - back * pitch, groups[row].places[column]
            canvas.put_right(right, 0, learner.columns[column], Role.FAINT)
            colours = (
                (Role.ON_HIGHLIGHT, Role.HIGHLIGHT)
                if place == scene.sight.selected
                else (Role.STRONG if row in changed else Role.TEXT, None)
            )
            canvas.put_right(right, y, show_within(numbers[place], pitch - 1), *colours)
            selects(canvas.part(right - pitch, y, pitch, 1), scene, place)


def threshold(scene: Scene, room: int) -> str:
    if scene.asking or not scene.learner.as_line() or scene.problem.settings.no_bias:
        return ""
    bias = scene.weights[0]
    text = f"threshold {show_within(bias.copy_negate() if isinstance(bias, Decimal) else -bias, PITCH)}"
    return next(each for each in (f"{text} = -W0", text, "") if len(each) <= max(room, 0))
