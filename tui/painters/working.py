"""The arithmetic of the current step, from the same record that the traces print."""

from collections.abc import Sequence

from perceptron_model.exact.decimals import Number, show_within, written_out
from perceptron_model.learners.step import Row, Step
from tui.drawing.canvas import Canvas
from tui.drawing.prose import width_of, wrap
from tui.painters.scene import Scene
from tui.painters.weights import group_of
from tui.terminal.palette import Role

NARROWEST_COLUMN, ROOMY_COLUMN, LONGEST_NUMBER = 6, 9, 14
SHORT_TITLES = 9  # columns
INDENT = 4


def nothing_yet(scene: Scene) -> str:
    if scene.state.step:
        return "A new pass starts from the current weights."
    return " ".join(scene.problem.notes) or scene.problem.about or scene.learner.introduction


def paint_working(canvas: Canvas, scene: Scene) -> None:
    if scene.record:
        paint_step(canvas, scene, scene.record)
    elif scene.lab.player and scene.learner.as_line():
        paint_cursor_sum(canvas, scene)
    else:
        canvas.heading(
            0, "how the file was read" if scene.problem.notes and not scene.state.step else scene.learner.name
        )
        about, rule = nothing_yet(scene), scene.learner.introduction
        both_fit = len(wrap(about, canvas.width)) + len(wrap(rule, canvas.width)) < canvas.height
        if about != rule and (both_fit or scene.problem.notes):
            canvas.paragraph(canvas.paragraph(1, about), rule * both_fit, Role.FAINT)
        else:
            canvas.paragraph(1, rule, Role.FAINT)


def paint_cursor_sum(canvas: Canvas, scene: Scene) -> None:
    """For a lesson that has not yet come to any rule."""
    canvas.heading(0, "the sum under the cursor")
    terms = [f"W{index}·{name}" for index, name in enumerate(scene.learner.feature_names, 1)]
    names = " + ".join(["W0"] * (not scene.problem.settings.no_bias) + terms)
    canvas.put(0, 1, canvas.shortened(f"sum = {names}", canvas.width))
    canvas.put(
        INDENT, 2, canvas.shortened(f"= {written_out(scene.weights, scene.probe.inputs)}", canvas.width - INDENT)
    )
    x = canvas.put(INDENT, 3, f"= {show_within(scene.probe.total, 20)}", Role.STRONG)
    canvas.put(x, 3, ", so it fires" if scene.probe.answer else ", so it is quiet")


def without_long_lists(step: Step, room: int) -> list[Row]:
    """A number for every point is a wall of digits, unless it fits on a line. The step's gist stands in for it."""
    rows = [row for row in step.rows if step.point is not None or not needs_two_lines(row, room)]
    return rows if len(rows) == len(step.rows) else [Row(step.gist), *rows]


def paint_step(canvas: Canvas, scene: Scene, step: Step) -> None:
    rows = without_long_lists(step, canvas.width)
    rows = rows[max(0, len(rows) + 1 - canvas.height) :]
    if not rows:
        canvas.heading(0, step.title)
        canvas.paragraph(1, step.summary)
        return
    tabled = [row for row in rows if row.values]
    columns = fitting_columns(scene, tabled, canvas.width)
    left = canvas.width - sum(width for _, _, width in columns)
    padding = min(ROOMY_COLUMN - NARROWEST_COLUMN, max(left - 46, 0) // max(len(columns), 1))
    left -= padding * len(columns)

    group = group_of(scene).name if scene.learner.lists_downward else ""
    titles = [
        f"{step.title}, {group}" if group else step.title,
        step.title.partition(", ")[2],
        step.title.partition(", ")[0],
    ]
    canvas.heading(0, next((title for title in titles if 0 < len(title) <= left - 3), "step"))
    spare, y = canvas.height - 1 - len(rows), 1
    lines = []
    for index, row in enumerate(rows):
        lines.append(y)
        # A row of text needs a second line more than a row of numbers does.
        kept = sum(needs_two_lines(later, canvas.width) for later in rows[index + 1 :]) if row.values else 0
        taken = paint_words(
            canvas.part(0, y, None, 1 + (spare > kept)), row, step, left if row.values else canvas.width
        )
        spare, y = spare - (taken - 1), y + taken
    if 0 < len(columns) < len(group_of(scene).places):
        columns[-1] = columns[-1][0], columns[-1][1] + canvas.glyphs.more, columns[-1][2]
    for place, name, width in columns:
        left += width + padding
        canvas.put_right(left, 0, f" {name}", Role.FAINT)
        for y, row in zip(lines, rows, strict=True):
            if row.values:
                canvas.put_right(
                    left,
                    y,
                    show_within(row.values[place], width - 1),
                    Role.STRONG if row.title[:7].count("new") else Role.TEXT,
                )


def fitting_columns(scene: Scene, rows: Sequence[Row], room: int) -> list[tuple[int, str, int]]:
    """A place, a name and a width for each that fits. The selected weight is always among them."""
    learner, group = scene.learner, group_of(scene)
    places = group.places if learner.lists_downward else range(len(group.places))
    selected = scene.sight.selected - group.places.start
    longest = max(NARROWEST_COLUMN, min(LONGEST_NUMBER, (room - SHORT_TITLES) // min(len(places), 3) - 1))

    def fitting(order: range) -> list[tuple[int, str, int]]:
        columns: list[tuple[int, str, int]] = []
        used = 0
        for index in order:
            numbers: list[Number] = [row.values[places[index]] for row in rows]
            width = 1 + max([NARROWEST_COLUMN - 1, *(len(show_within(number, longest)) for number in numbers)])
            used += width
            if used > room - SHORT_TITLES and columns:
                break
            columns.append((places[index], group.headings[index], width))
        return columns

    columns = fitting(range(len(places)))
    return columns if selected < len(columns) else fitting(range(selected, -1, -1))[::-1]


def needs_two_lines(row: Row, room: int) -> bool:
    return not row.values and width_of(row.title * (not row.detail.endswith(":")) + row.detail + row.result) + 1 > room


def paint_words(canvas: Canvas, row: Row, step: Step, room: int) -> int:
    """The fullest title that fits, with its detail beside it or under it. Gives the number of rows taken."""
    name, _, formula = row.title.strip().partition(" = ")
    label = name.partition(" ")[0] + " " if name.startswith("(") else ""
    is_sum = formula.startswith("old ")  # as in "new B = old + 0.1 × point"
    short = name.removeprefix("new ") + formula.removeprefix("old") if is_sum else label + formula
    titles = [row.title.strip(), short * ("×" in formula), name, row.brief]
    title = next((title for title in titles if 0 < width_of(title) <= room), canvas.shortened(row.brief or name, room))
    needed = width_of(row.detail) + width_of(row.result) + bool(row.result)
    is_a_sentence = row.detail.endswith(":") and needed <= room < needed + width_of(title) + 1  # it needs no title
    x = 0 if is_a_sentence else canvas.put(0, 0, title) + 1
    result_ink = Role.STRONG if row.result.startswith("=") else Role.ALERT if step.mistakes else Role.GOOD
    if x + needed <= room or canvas.height == 1:
        is_cut = row.detail.endswith(":") and x + needed > room and ", " in row.detail
        detail = row.detail.partition(", ")[0] + ":" if is_cut else row.detail
        detail = canvas.shortened(detail, max(room - x - width_of(row.result) - 1, 0))
        x = canvas.put(x, 0, detail if len(detail) > 4 or detail == row.detail else "", Role.FAINT) + bool(detail)
        canvas.put(x, 0, row.result, result_ink)
        return 1
    if row.values and not any(row.values):  # there is nothing to name
        return 1
    if row.values:
        canvas.put(INDENT, 1, canvas.shortened(row.detail, canvas.width - INDENT), Role.FAINT)
        return 2
    first, *rest = wrap(row.detail, max(room - x, 8))
    canvas.put(x, 0, first, Role.FAINT)
    more = canvas.shortened(" ".join(rest), max(room - INDENT - width_of(row.result) - 1, 0))
    canvas.put(canvas.put(INDENT, 1, more, Role.FAINT) + bool(more), 1, row.result, result_ink)
    return 2
