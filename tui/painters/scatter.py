"""The plane of points with real coordinates, through any view."""

import math

import numpy as np

from perceptron_model.exact.matrix import Flags, Floats, Indices
from perceptron_model.problems.points import Points
from tui.actions import editing
from tui.drawing import strokes
from tui.drawing.canvas import Canvas, Click
from tui.drawing.frame import TALLNESS
from tui.drawing.plot import Plot
from tui.painters.margin import bounds_with_radius
from tui.painters.marks import Marks, flank, reach_of
from tui.painters.scene import Scene
from tui.terminal.palette import Role
from tui.views import HiddenSpace, View

BADGED_POINTS = 12  # up to here each gets a badge, and in the hidden space its name and its trail
DRAWN_POINTS = 10_000  # of more, a sample fills the picture just as well
MARKED_TEST_POINTS = 120  # of more, only those that are wrong are drawn, as specks
WIDE_MISTAKES = 25
CLICK_REACH = 2.5  # columns
TRAIL_STOPS = 16


class ScatterPlane:
    def __init__(self, canvas: Canvas, scene: Scene, view: View, marks: Marks) -> None:
        self.scene, self.view, self.marks, self.drawn = scene, view, marks, self._drawn(scene)
        inputs = scene.points.inputs.floats
        places = view.place(inputs if len(self.drawn) == len(inputs) else inputs[self.drawn])
        bounds = bounds_with_radius(scene, view, view.bounds(places))
        self.plot = Plot.with_axes(canvas, bounds, equal=view.equal_scales, numbered=view.numbered)
        if view.parts_at_zero:  # the boundary goes between two columns, so that no mark can sit on it
            frame = self.plot.frame
            self.plot.frame = frame._replace(left=-(self.plot.width // 2) * frame.per_column)
        self.cells = self._cells(places, scene.points, self.drawn)
        self.sizes = np.zeros(len(self.cells), dtype=np.intp)

    @staticmethod
    def _drawn(scene: Scene) -> Indices:
        count = len(scene.points)
        if count <= DRAWN_POINTS:
            return np.arange(count)
        special = [point for point in (scene.cursor.point, scene.presented) if point is not None]
        is_drawn = np.zeros(count, dtype=bool)
        is_drawn[:: 1 + count // DRAWN_POINTS] = is_drawn[special] = True
        if np.count_nonzero(scene.wrong) <= DRAWN_POINTS // 20:
            is_drawn |= scene.wrong
        return np.flatnonzero(is_drawn)

    def _cells(self, places: Floats, points: Points, which: Indices | slice) -> Indices:
        cells = self.plot.frame.cells(places)
        if self.view.parts_at_zero:
            fires, middle = self.scene.learner.decide(self.scene.answering, points.inputs)[which], self.plot.width // 2
            cells[:, 0] = np.where(
                fires, cells[:, 0].clip(middle, self.plot.width - 1), cells[:, 0].clip(0, middle - 1)
            )
        return cells

    def paint_cells(self) -> None:
        """There are none, but in the hidden space each of a few points leaves a trail."""
        scene, view = self.scene, self.view
        if isinstance(view, HiddenSpace) and len(self.cells) <= BADGED_POINTS and scene.learner.learns:
            stops = [footprint.weights for footprint in scene.footprints[:: 1 + len(scene.footprints) // TRAIL_STOPS]]
            places = np.array(
                [
                    HiddenSpace(scene.learner, weights).place(scene.points.inputs.floats)
                    for weights in (*stops, view.weights)
                ]
            )
            cells = self.plot.frame.locate(places)
            strokes.draw(
                self.plot, cells[:-1].reshape(-1, 2), cells[1:].reshape(-1, 2), Role.OLD_LINE, every=2, under=True
            )

    def paint_points(self) -> None:
        plot, scene, test = self.plot, self.scene, self.scene.problem.test
        labels, wrong = scene.points.labels[self.drawn], scene.wrong[self.drawn]
        if test and scene.test_wrong is not None:
            self._test_points(test, scene.test_wrong)
        if len(labels) <= BADGED_POINTS:
            self._badges()
        else:
            if np.count_nonzero(wrong) <= WIDE_MISTAKES and plot.look.half_blocks:
                for x, y in self.cells[wrong].tolist():
                    flank(plot, x, y, 0, "▐▌", Role.MISTAKE)
            self.marks.dots(plot, self.cells, labels, wrong)
        self._pointers()
        plot.canvas.on_click(self._clicked)

    def _test_points(self, test: Points, wrong: Flags) -> None:
        if len(test) <= MARKED_TEST_POINTS:
            cells = self._cells(self.view.place(test.inputs.floats), test, slice(None))
            self.marks.dots(self.plot, cells, test.labels, wrong, held_out=True)
        elif not self.scene.is_rushing and wrong.any():
            specks = self.plot.frame.locate(self.view.place(test.inputs.floats[np.flatnonzero(wrong)[:DRAWN_POINTS]]))
            strokes.draw(self.plot, specks, specks, Role.ALERT, letter="" if self.plot.look.fine else "!")

    def _badges(self) -> None:
        """None of a few points may hide another: those in one cell go side by side, and close ones are drawn small."""
        plot, scene = self.plot, self.scene
        taken: set[tuple[int, int]] = set()
        for cell in self.cells:
            away = 1 if (cell[0] < plot.width / 2) != self.view.parts_at_zero else -1
            while tuple(cell) in taken:
                cell[0] += away
            taken.add(tuple(cell))
        size = 2 if plot.height > 18 else 1
        apart = np.abs(self.cells[:, None] - self.cells)
        crowded = ((apart[..., 0] <= 2 * size + 1) & (apart[..., 1] <= 2 * (size - 1))).sum(axis=1) > 1
        self.sizes = np.where(crowded, 0, size)
        for index, (x, y) in enumerate(self.cells.tolist()):
            self.marks.badge(
                plot, x, y, int(scene.points.labels[index]), bool(scene.wrong[index]), int(self.sizes[index])
            )
        if isinstance(self.view, HiddenSpace):
            for index, (x, y) in enumerate(self.cells.tolist()):
                plot.label(
                    (x + 0.5, y + 0.5 + (size if y < plot.height / 2 else -size)),
                    scene.points.describe(index),
                    Role.ON_REGION,
                )

    def _pointers(self) -> None:
        plot, scene, cursor = self.plot, self.scene, self.scene.cursor

        def around(point: int, pair: str, ink: int, further: int = 0) -> None:
            place = int(np.searchsorted(self.drawn, point))
            x, y = self.cells[place].tolist()
            reach = reach_of(plot, int(self.sizes[place]), bool(scene.wrong[point])) + further
            has_neighbour = ((np.abs(self.cells[:, 0] - x) == reach + 1) & (self.cells[:, 1] == y)).any()
            flank(plot, x, y, reach + int(has_neighbour and len(self.cells) <= BADGED_POINTS), pair, ink)

        if cursor.point is not None:
            around(cursor.point, "<>" if scene.sight.arrows_move == "point" else "[]", Role.KEY)
        elif self.view.numbered[1]:
            x, y = plot.frame.cells(self.view.place(np.array([cursor.inputs], dtype=np.float64)))[0].tolist()
            flank(plot, x, y, 0, "[]", Role.KEY)
        if scene.presented is not None and not scene.is_rushing and not scene.run.finished:
            around(scene.presented, plot.canvas.glyphs.pointers, Role.CHANGE, scene.presented == cursor.point)

    def _clicked(self, click: Click) -> str | None:
        workspace, before = self.scene.workspace, self.scene.cursor
        is_free = self.view.is_whole and not workspace.problem.grid
        if click.button == "drag" and self.view.fixed and not workspace.problem.grid:
            editing.put_point(self.scene.lab, *self.plot.frame.middle_of(click.x, click.y))
        elif click.button == "drop":  # a second click flips the point, unless it has turned into a drag
            workspace.show_every_point()
            return (
                "t"
                if workspace.cursor == before
                and not workspace.gesture
                and (is_free or self._nearest(click) is not None)
                else None
            )
        elif click.button in ("left", "right"):
            if (nearest := self._nearest(click)) is not None:
                workspace.point_to(nearest)
            elif is_free:
                place = self.plot.frame.middle_of(click.x, click.y)
                workspace.point_at(place if workspace.sight.axes == (0, 1) else place[::-1])
            return "x" if click.button == "right" and nearest is not None else None
        return None

    def _nearest(self, click: Click) -> int | None:
        distances = np.hypot(self.cells[:, 0] - click.x, TALLNESS * (self.cells[:, 1] - click.y)) - self.sizes
        is_near = distances.min(initial=math.inf) <= (1 if self.view.is_whole else CLICK_REACH)
        return int(self.drawn[distances.argmin()]) if is_near else None
