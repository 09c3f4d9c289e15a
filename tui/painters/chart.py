"""How the run has gone: the errors after each update, or the mistakes or the loss of each pass."""

from collections.abc import Sequence

import numpy as np

from perceptron_model.exact.decimals import show
from perceptron_model.exact.matrix import Floats
from perceptron_model.runs.trail import Footprint
from tui.drawing import blocks, strokes
from tui.drawing.canvas import Canvas, codes_of
from tui.drawing.frame import Frame, round_number
from tui.drawing.plot import Plot
from tui.painters.scene import Scene
from tui.terminal.palette import Role

Series = tuple[str, int, str, Floats]  # a name, an ink, a letter for plain terminals, and the values
WIDEST_BAR, SHORT_RUN = 4, 50
FILLED = np.array([Role.PAGE, Role.RULE], dtype=np.uint8)


def paint_chart(canvas: Canvas, scene: Scene) -> None:
    canvas.acts_as_key("C")
    learner, trail = scene.learner, scene.run.trail
    # A long run that was opened from a file has no trail for its past, but it does remember its passes.
    has_past = bool(trail and scene.footprints and (trail.earlier or not scene.footprints[0].step))
    if (learner.measure == "loss" or not has_past) != scene.sight.by_pass:
        paint_by_pass(canvas, scene)
    else:
        paint_by_update(canvas, scene)


def paint_by_pass(canvas: Canvas, scene: Scene) -> None:
    chart, measure = scene.run.chart, scene.learner.measure
    title = canvas.put(0, 0, f"{measure} by pass", Role.FAINT)
    if not chart:
        canvas.put(0, canvas.height - 1, canvas.glyphs.across * canvas.width * (canvas.height > 1), Role.RULE)
        return
    passes, values = np.array(chart, dtype=float).T
    last = f"last {show(float(values[-1])) if measure == 'loss' else int(values[-1])}"
    canvas.put_right(canvas.width, 0, last * (title + len(last) < canvas.width), Role.FAINT)
    if measure == "loss":
        paint_lines(
            canvas.part(0, 1), passes, [("", Role.HIDDEN_LINE, "*", values)], values.max(), f"{values.max():.2g}"
        )
    else:
        paint_bars(canvas.part(0, 1), passes, values, scene.run.edit_marks)


def paint_by_update(canvas: Canvas, scene: Scene) -> None:
    run, trail, outcome = scene.run, scene.run.trail, scene.run.outcome
    stops = [*(trail.earlier if trail else ()), *scene.footprints]
    lap = run.first_lap if outcome and outcome.kind == "cycle" else None
    if not stops or (stops[-1].updates < scene.state.updates and not lap):
        stops.append(Footprint.of(scene.learner, scene.state))
    updates, own, answering = np.array([(at.updates, at.errors, at.answering_errors) for at in stops], dtype=float).T
    series: list[Series] = [("latest", Role.FAINT, ".", own)] * scene.keeps_others
    series.append(
        (
            scene.problem.settings.keep if scene.keeps_others else "train",
            Role.LINE if scene.keeps_others else Role.FAINT,
            "*",
            answering,
        )
    )
    if test := scene.problem.test:
        series = [(name, ink, letter, 100 * values / max(len(scene.points), 1)) for name, ink, letter, values in series]
        series.append(("test", Role.ALERT, "t", 100 * np.array([stop.test_errors or 0 for stop in stops]) / len(test)))
    if len(series) == 1:
        title = canvas.put(0, 0, "errors after each update" if canvas.width > 34 else "errors by update", Role.FAINT)
        canvas.put_right(
            canvas.width, 0, "a loop" * bool(lap and lap[1] > lap[0] and title + 7 < canvas.width), Role.OTHER_LAP
        )
        paint_bars(canvas.part(0, 1), updates, own, trail.edits if trail else (), lap, scene.state.updates)
        return
    x = canvas.width + 1
    for place, (name, ink, letter, _) in reversed(list(enumerate(series))):
        text = f"{letter} {name}" if not canvas.look.coloured else name if place else canvas.glyphs.bar + name
        canvas.put(x := x - len(text) - 1, 0, text, ink)
    canvas.put(0, 0, "errors by update" if x > 17 else "errors" * (x > 6), Role.FAINT)
    highest = max(float(values.max()) for *_, values in series)
    if len(updates) > SHORT_RUN:  # its wild start would flatten the rest
        later = max(float(values[len(values) // 2 :].max()) for *_, values in series)
        highest = min(highest, float(round_number(max(2 * later, 1))))
    paint_lines(canvas.part(0, 1), updates, series, highest, f"{highest:.0f}{'%' * bool(test)}")


def paint_lines(canvas: Canvas, places: Floats, series: Sequence[Series], highest: float, top_label: str) -> None:
    """Of several, the first is a filled shape, so that a line which runs along it cannot hide it."""
    area, highest = canvas.part(len(top_label) + 1, 0), highest or 1.0
    if not area.height or not area.width:
        return
    canvas.put(0, 0, top_label, Role.FAINT)
    canvas.put_right(len(top_label), area.height - 1, "0" * (area.height > 1), Role.FAINT)
    span = max(float(places[-1] - places[0]), 1.0)
    plot = Plot(area, Frame(float(places[0]), highest, span / (area.width - 0.01), highest / (area.height - 0.01)))
    if len(series) > 1 and area.look.coloured:
        across, up = plot.frame.corners(area.width, area.height)
        heights = np.interp(across, places, series[0][-1]) - up.clip(min=0)[:, None]
        blocks.fill(plot, heights[None], lambda at: (at[0] > 0).view(np.uint8), FILLED)
        series = series[1:]
    for _, ink, letter, values in series:
        every = 1 + len(places) // (4 * area.width)
        cells = plot.frame.locate(np.column_stack([places, values])[::-every])
        strokes.path(plot, cells, ink, letter="" if area.look.coloured and area.look.fine else letter)


def paint_bars(
    canvas: Canvas,
    places: Floats,
    values: Floats,
    edits: Sequence[int],
    lap: tuple[int, int] | None = None,
    now: int = 0,
) -> None:
    """Few get a wide bar each. Many share a column, which shows one of them."""
    label = f"{values.max():.0f}"
    has_brackets = lap is not None and lap[1] > lap[0] and canvas.height > 2
    area = canvas.part(len(label) + 1, 0, None, canvas.height - has_brackets)
    if not area.height or not area.width:
        return
    canvas.put(0, 0, label, Role.FAINT)
    if lap and lap[1] - lap[0] <= area.width // 3:  # the laps matter more than the way to them
        places, values = places[-area.width :], values[-area.width :]
    if len(values) > area.width:
        chosen = np.searchsorted(places, np.linspace(places[0], places[-1], area.width)).clip(max=len(values) - 1)
        places, values = places[chosen], values[chosen]
    pitch, levels = min(WIDEST_BAR, area.width // len(values)), codes_of(canvas.glyphs.levels)
    per_row = len(levels) - 1
    heights = np.ceil(values / (float(label) or 1) * (area.height * per_row - per_row // 4)).astype(np.intp)
    bars = levels[(heights - per_row * np.arange(area.height)[::-1, None]).clip(0, per_row)]
    bars[-1, heights == 0] = ord("_")
    inks, laps = np.full(len(values), Role.CHART), np.zeros(len(values))
    if lap and has_brackets:
        laps = np.ceil((places - lap[0]) / (lap[1] - lap[0])).clip(min=0)
        inks = np.where(laps % 2 == 1, Role.OTHER_LAP, Role.CHART)
        latest = now if now <= places[-1] else places[-1] - (places[-1] - now) % (lap[1] - lap[0])
        inks[places == latest] = Role.LINE
    for offset in range(max(pitch - 1, 1)):
        area.characters[:, offset : len(values) * pitch : pitch], area.inks[:, offset : len(values) * pitch : pitch] = (
            bars,
            inks,
        )
    if canvas.look.tints:  # many fonts leave a gap between one █ and the next
        is_full = area.characters == levels[-1]
        area.papers[is_full] = area.inks[is_full]
    for number in range(1, int(laps.max()) + 1):
        (members,) = np.nonzero(laps == number)
        width, (opening, middle, closing) = len(members) * pitch - (pitch > 1), tuple(canvas.glyphs.bracket)
        if width > 1:
            word = "again" if number > 1 else "loop"
            text = opening + (word if width > len(word) + 1 else "").center(width - 2, middle) + closing
            canvas.put(
                len(label) + 1 + int(members[0]) * pitch,
                area.height,
                text,
                Role.OTHER_LAP if number % 2 else Role.CHART,
            )
    for mark in edits:
        x = int(np.searchsorted(places, mark, side="left")) * pitch + (pitch - 1)
        for y in range(area.height if pitch > 1 else 1):
            area.put(min(x, area.width - 1), y, canvas.glyphs.upright, Role.KEY)
