"""Weight space: each place is a choice of two weights, shaded by how badly it does."""

import numpy as np

from perceptron_model.exact.decimals import show_within
from perceptron_model.exact.matrix import Indices
from tui.actions import steering
from tui.drawing import blocks, strokes
from tui.drawing.canvas import Canvas, Click
from tui.drawing.plot import STROKE, Plot
from tui.drawing.prose import width_of
from tui.painters.marks import INKS, flank
from tui.painters.scene import Scene
from tui.terminal.palette import DEPTHS, Role
from tui.weight_slice import WeightSlice

SHARES_WRONG = (0.12, 0.3, 0.55)  # of the way from the fewest errors to the most, up to which each shade goes
FILLINGS = {Role.LIT: "#", DEPTHS[0]: ":", DEPTHS[1]: "."}
MARKED_STOPS = 14


def paint_weight_space(canvas: Canvas, scene: Scene) -> None:
    space = WeightSlice(scene.workspace)
    plot = Plot.with_axes(canvas.part(0, 1), space.bounds, equal=True)
    is_bowl = not scene.learner.is_exact
    (shade_bowl if is_bowl else shade_errors)(plot, space)
    if (point := scene.cursor.point) is not None and not is_bowl:
        across, up = plot.frame.corners(plot.width, plot.height)
        slopes, rest = space.sums
        starts, ends = strokes.zero_line(slopes[point, 0] * across + (slopes[point, 1] * up + rest[point])[:, None])
        strokes.draw(plot, starts, ends, INKS[int(scene.points.labels[point])], every=2)
    paint_path(plot, scene, space)
    if point is not None and not is_bowl and len(starts):
        plot.label(starts[-1], scene.points.describe(point), INKS[int(scene.points.labels[point])])
    (name_bottom if is_bowl else name_lit_region)(plot, space)
    plot.label((0, plot.height), f" {key_to_shades(canvas, is_bowl)} ", Role.ON_REGION, within=plot.width)
    if not canvas.look.coloured:
        blocks.shade(plot, FILLINGS, Role.ON_REGION)
    paint_heading(canvas, scene, space)

    def clicked(click: Click) -> None:
        if click.button in ("left", "drag"):
            steering.put_weights(scene.lab, space.axes, space.bounds, *plot.frame.middle_of(click.x, click.y))

    plot.canvas.on_click(clicked)


def key_to_shades(canvas: Canvas, is_bowl: bool) -> str:
    return f"{'darker' if canvas.look.coloured else 'emptier'}: more {'loss' if is_bowl else 'wrong'}"


def paint_heading(canvas: Canvas, scene: Scene, space: WeightSlice) -> None:
    names, arrows = scene.learner.weight_names, canvas.glyphs.arrows
    x = canvas.put(0, 0, "weight space", Role.STRONG) + 1
    end = canvas.put(x, 0, f"{arrows[0]}{names[space.axes[1]]} {arrows[3]}{names[space.axes[0]]}", Role.FAINT)
    canvas.part(x, 0, end - x, 1).acts_as_key("i")
    held = [place for place in range(len(names)) if place not in space.axes]
    if len(held) == 1:
        name, value = names[held[0]], show_within(scene.weights[held[0]], 6)
        wordings = [f"{name} is held at {value}", f"{name} held at {value}", f"{name} held"]
    else:
        wordings = ["the others are held where they are", "others held"] * bool(held)
    canvas.put_right(canvas.width, 0, next((text for text in wordings if end + width_of(text) < canvas.width), ""))


def shade_errors(plot: Plot, space: WeightSlice) -> None:
    """Along a row of samples each point turns right or wrong just once, so a running total counts them all."""
    chosen, frame = space.shading_points, plot.frame
    slopes, rest = (part[chosen] for part in space.sides)
    rows, columns = plot.height * blocks.SAMPLES, plot.width * blocks.SAMPLES
    up = frame.top - (np.arange(rows)[:, None] + 0.5) * frame.per_row / blocks.SAMPLES
    across = np.where(slopes[:, 0] == 0, 1e-200, slopes[:, 0])
    with np.errstate(over="ignore"):
        turns = (-(slopes[:, 1] * up + rest) / across - frame.left) / frame.per_column * blocks.SAMPLES + 0.5
    places = (turns.clip(0, columns).astype(np.intp) + np.arange(rows)[:, None] * (columns + 1)).ravel()
    changes = np.bincount(places, np.tile(-np.sign(across), rows), rows * (columns + 1)).astype(np.int16)
    errors = changes.reshape(rows, -1)[:, :-1].cumsum(axis=1, dtype=np.int16) + np.int16(np.count_nonzero(across > 0))
    fewest, most = int(errors.min()), int(errors.max())
    steps = [0] + [
        max(fewest + step - (fewest > 0), fewest + share * (most - fewest))
        for step, share in enumerate(SHARES_WRONG, 1)
    ]
    is_sampled = len(chosen) < len(space.learner.points)
    shades = np.array([Role.LIT if not is_sampled or len(space.lit[0]) else DEPTHS[0], *DEPTHS], dtype=np.uint8)
    blocks.fill_from_samples(plot, shades[np.searchsorted(steps, np.arange(len(chosen) + 1))].take(errors))


def shade_bowl(plot: Plot, space: WeightSlice) -> None:
    curvature, bottom = space.bowl
    across, up = plot.frame.corners(plot.width, plot.height)
    across, up = across - bottom[0], up[:, None] - bottom[1]
    heights = np.sqrt(np.abs(curvature[0, 0] * across**2 + 2 * curvature[0, 1] * across * up + curvature[1, 1] * up**2))
    rim = np.sqrt(np.trace(curvature) / 2) * plot.height * plot.frame.per_row / 2
    rings, shades = np.array([0.1, 0.3, 0.55, 0.85]) * rim, np.array([Role.LIT, *DEPTHS], dtype=np.uint8)
    blocks.fill(plot, heights[None], lambda at: np.searchsorted(rings, at[0]), shades)


def name_bottom(plot: Plot, space: WeightSlice) -> None:
    x, y = plot.frame.locate(space.bowl[1])
    point_at(plot, int(x) + np.arange(-1, 2), int(y), "least loss")


def point_at(plot: Plot, columns: Indices, y: int, text: str) -> bool:
    """Write it beside these columns, with an arrow to them, if either side is free."""
    _, _, leftward, rightward = tuple(plot.canvas.glyphs.arrows)
    for x, words in ((int(columns[-1]) + 1, leftward + text), (int(columns[0]) - len(text) - 1, text + rightward)):
        is_inside = 0 <= x <= plot.width - len(words) and 0 <= y < plot.height
        if is_inside and (plot.crowding[y, x : x + len(words)] < STROKE).all():
            plot.write(x, y, words, Role.GOOD)
            return True
    return False


def paint_path(plot: Plot, scene: Scene, space: WeightSlice) -> None:
    path = plot.frame.locate(space.path)
    strokes.path(plot, path, Role.OLD_LINE, letter="" if plot.look.fine else "+")
    if scene.just_updated and scene.state.last_change and not scene.is_rushing:
        before = plot.frame.locate(space.here - scene.state.last_change.floats[space.places])
        strokes.arrow(plot, before, path[-1], Role.CHANGE)
    for x, y in path[:-1].astype(int).tolist() if len(path) <= MARKED_STOPS else ():
        plot.write(x, y, "•" if plot.look.fine else "o", Role.OLD_LINE)
    if scene.keeps_others:
        x, y = plot.frame.cells(scene.answering.floats[space.places]).tolist()
        plot.write(x, y, plot.canvas.glyphs.test_point[1], Role.KEY)
        plot.label((x, y - 0.5), scene.problem.settings.keep, Role.KEY)
    x, y = path[-1].astype(int).tolist()
    plot.write(x, y, "W", Role.ON_HIGHLIGHT, Role.HIGHLIGHT)
    if scene.sight.arrows_move == "weights":
        flank(plot, x, y, 0, "<>", Role.KEY)
    if np.abs(path[0] - path[-1]).max() > 2:
        plot.label(path[0], "start", Role.OLD_LINE, within=3)


def name_lit_region(plot: Plot, space: WeightSlice) -> None:
    lit = plot.grounds == Role.LIT
    if lit.any():
        rows, columns = np.nonzero(lit)
        x, y = columns.mean() + 0.5, rows.mean() + 0.5
        if not any(
            plot.label((x, y), text, Role.LINE, within=plot.width, avoid=~lit)
            for text in ("every point right", "all right")
        ):
            nearest_first = sorted(set(rows.tolist()), key=lambda row: abs(row - y))
            any(point_at(plot, columns[rows == row], row, "all right") for row in nearest_first)
        return
    if len(space.lit[0]):
        wordings = ["the lit region is too thin or far to see", "lit region out of sight"]
    elif space.findings and space.findings.verdict.separable is False:
        wordings = ["nothing is lit: no line exists", "no line exists"]
    elif len(space.learner.weight_names) == 2:
        wordings = ["nothing is lit: it needs a bias", "nothing is lit"]
    else:
        held = (
            "this W0"
            if len(space.learner.weight_names) == 3 and 0 not in space.places and not space.learner.settings.no_bias
            else "the others held"
        )
        wordings = [f"nothing is lit with {held}", "nothing is lit here"]
    any(plot.label((plot.width / 2, 0), f" {text} ", Role.ALERT, within=plot.width) for text in wordings)
