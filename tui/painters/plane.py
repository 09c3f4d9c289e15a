"""The hero of the screen: a plane with its axes' names and a key to its marks."""

from collections.abc import Sequence

from tui.drawing.canvas import Canvas
from tui.drawing.prose import width_of
from tui.painters.arrow import paint_arrows, place_arrows
from tui.painters.grid import Fit, GridPlane
from tui.painters.marks import Marks
from tui.painters.regions import Regions
from tui.painters.scatter import MARKED_TEST_POINTS, ScatterPlane
from tui.painters.scene import Scene
from tui.terminal.palette import Role
from tui.views import HiddenSpace, View

WIDEST = 2.4  # columns to a row

Key = tuple[str, int, str]  # a mark, its ink and its meaning


def useful_width(scene: Scene, width: int, height: int) -> int:
    """How much of this room the plane has a use for."""
    if (grid := scene.problem.grid) and scene.view.fixed:
        fit = Fit.of(grid, width, height - 1)
        return min(width, max(fit.margin + fit.width, 2 * height - 5))
    return min(width, int(WIDEST * height))


def paint_hidden_space(canvas: Canvas, scene: Scene) -> None:
    paint_plane(canvas, scene, HiddenSpace(scene.learner, scene.answering))


def paint_plane(canvas: Canvas, scene: Scene, view: View | None = None) -> None:
    view = view or scene.view
    marks, grid = Marks(scene.points, canvas.look), scene.problem.grid
    body = canvas.part(0, paint_heading(canvas, scene, view, marks))
    plane = GridPlane(body, scene, grid, marks) if grid and view.fixed else ScatterPlane(body, scene, view, marks)
    regions = Regions(plane.plot, scene, view, marks)
    regions.fill()
    plane.paint_cells()
    regions.draw_lines()
    plane.paint_points()
    if arrows := place_arrows(plane.plot, scene, view):
        paint_arrows(plane.plot, scene, arrows)
    regions.finish()
    if arrows and not arrows.to_scale:
        plot = plane.plot
        plot.label((plot.width, plot.height), " arrow not to scale ", Role.OLD_LINE, within=2 * plot.width)


def paint_heading(canvas: Canvas, scene: Scene, view: View, marks: Marks) -> int:
    """Gives the number of rows that it took."""
    across, up = (canvas.shortened(name, canvas.width // 2 - 3) for name in view.names)
    arrows = canvas.glyphs.arrows
    names = f"{arrows[0]}{up} " * bool(up) + f"{arrows[3]}{across}" * bool(across)
    start = canvas.put(0, 0, names, Role.FAINT) + 2 * bool(names)
    canvas.part(0, 0, start, 1).acts_as_key("i")
    caption = next((text for text in view.captions if start + width_of(text) <= canvas.width), "")
    canvas.put_right(canvas.width, 0, caption, Role.STRONG if isinstance(view, HiddenSpace) else Role.TEXT)
    if isinstance(view, HiddenSpace):
        return 1
    keys = legends(scene, marks)
    if not view.captions and (fitting := first_that_fits(keys[:2], canvas.width - start)):
        paint_legend(canvas.part(0, 0, None, 1), fitting)
        return 1
    is_plain = scene.points.classes == ("0", "1") and not view.captions
    row = canvas.part(start if is_plain else 0, int(not is_plain), None, 1)
    paint_legend(row, first_that_fits(keys, row.width))
    return 2 - is_plain


def legends(scene: Scene, marks: Marks) -> list[list[Key]]:
    """The fullest first."""
    classes, test = scene.points.classes, scene.problem.test
    order = range(len(classes)) if marks.many else (1, 0)
    wordings: list[Sequence[str]] = [classes, *([name[:size] for name in classes] for size in (12, 8, 5, 3, 1))]
    if classes == ("0", "1"):
        wordings = [("should be quiet", "should fire"), ("quiet", "fires"), classes]
    if all(shape == name for shape, name in zip(marks.shapes, classes, strict=False)):
        wordings = [[""] * len(classes)]
    extra: list[Key] = []
    if test:
        is_marked = len(test) <= MARKED_TEST_POINTS
        extra = [(marks.test_shapes[1::-1], Role.TEXT, "test") if is_marked else ("·", Role.ALERT, "test miss")]
    return [[(marks.shapes[place], marks.inks[place], names[place]) for place in order] + extra for names in wordings]


def legend_width(keys: Sequence[Key]) -> int:
    return width_of("".join(f"{shape} {name}{'  ' * bool(name)}" for shape, _, name in keys).rstrip())


def first_that_fits(choices: Sequence[list[Key]], width: int) -> list[Key]:
    return next((keys for keys in choices if legend_width(keys) <= width), [])


def paint_legend(canvas: Canvas, keys: Sequence[Key]) -> None:
    x = canvas.width - legend_width(keys)
    for shape, ink, name in keys:
        x = canvas.put(canvas.put(x, 0, shape, ink) + 1, 0, name, Role.FAINT) + 2 * bool(name)
