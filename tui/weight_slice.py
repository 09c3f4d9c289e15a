"""Weight space, cut along two weights with the others held where they are.

Each point is right on one side of a line there, so the weights that get every point right form a convex region.
"""

from functools import cached_property, lru_cache

import numpy as np

from perceptron_model import neuron
from perceptron_model.exact.matrix import Floats, Indices
from perceptron_model.learners.single_neuron import SingleNeuron
from tui.drawing.frame import Bounds, round_number
from tui.workspace import Workspace

POINTS_SHADED = 600  # of more, a sample shades the picture; the lit region is still worked out from all
MOST_CUTS = 40
HORIZON = 1_000  # times the picture's size: how far out to look for the lit region


class WeightSlice:
    def __init__(self, workspace: Workspace) -> None:
        line, sight, self.run = workspace.run.learner.as_line(), workspace.sight, workspace.run
        assert line
        self.learner, self.sight, self.findings = line, sight, workspace.inquiries.findings(self.run)
        first = int(not line.settings.no_bias and len(line.weight_names) > 2)
        self.axes = sight.weight_axes or (first, first + 1)  # among the weights that are shown
        self.places = [axis + line.settings.no_bias for axis in self.axes]  # among all, with W0
        self.weights = self.run.state.weights.floats
        self.here = self.weights[self.places]

    @cached_property
    def path(self) -> Floats:
        footprints = self.run.trail.up_to(self.run.state) if self.run.trail else []
        return np.array([*(footprint.weights.floats for footprint in footprints), self.weights])[:, self.places]

    @cached_property
    def bounds(self) -> Bounds:
        """They go by round numbers and by where the run began, so that they seldom change."""
        held = self.sight.weight_bounds
        if held and held.holds(self.path):
            return held
        start, line = self.run.origin.weights.floats, self.learner
        if line.is_exact and len(self.path) > 1 and self.findings and self.findings.verdict.separable is False:
            room = 1.5 * float(line.rate) * max(line.seen.size, 1e-9)  # with nothing lit, the path is all there is
            wanted = np.vstack([self.path - room, self.path + room])
        elif line.is_exact:
            size = max(line.seen.size, 1e-9)
            reach = max(0.6 * np.abs(start[self.places]).max(), 2.5 * abs(start[0]) / size, float(line.rate) * size)
            wanted = np.vstack([self.path * 1.2, [[reach, reach], [-reach, -reach]]])
        else:
            bottom, first = least_squares(line)[self.places], start[self.places]
            reach = 1.25 * max(float(np.abs(bottom - first).max()), float(np.abs(bottom).max()) / 2) or 1.0
            wanted = np.vstack([self.path, bottom + reach, bottom - reach])
        low, high = wanted.min(axis=0), wanted.max(axis=0)
        step = float(round_number(float((high - low).max()) / 12))
        (left, bottom_edge), (right, top) = (
            (np.floor(low / step) * step).tolist(),
            (np.ceil(high / step) * step).tolist(),
        )
        return Bounds(left, right, bottom_edge, top)

    @cached_property
    def sums(self) -> tuple[Floats, Floats]:
        """Each point's sum is its two slopes times the two weights, plus what the held weights add."""
        seen, held = self.learner.seen.floats, self.weights.copy()
        held[self.places] = 0
        slopes = np.column_stack([seen[:, place - 1] if place else np.ones(len(seen)) for place in self.places])
        return slopes, held[0] + seen @ held[1:]

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """The same, with the sign turned for quiet points, so that a point is right where it is above 0."""
        (slopes, rest), labels, tie = self.sums, self.learner.points.labels, self.learner.settings.tie
        directions, on_a_tie = (
            labels * 2.0 - 1,
            [-1e-100 if neuron.is_wrong(0, label, tie) else 1e-100 for label in (False, True)],
        )
        return slopes * directions[:, None], rest * directions + np.where(labels, on_a_tie[1], on_a_tie[0])

    @cached_property
    def bowl(self) -> tuple[Floats, Floats]:
        """The loss is its least, plus this curvature applied twice to the way from this lowest place."""
        (slopes, rest), points = self.sums, self.learner.points
        count = max(len(points), 1)
        curvature = slopes.T @ slopes / count
        return curvature, np.linalg.pinv(curvature) @ ((points.labels * 2.0 - 1 - rest) @ slopes / count)

    @cached_property
    def lit(self) -> tuple[Floats, list[int]]:
        """The corners of the region where every point is right, if there is one, and the points that cut it out."""
        if self.findings and self.findings.verdict.separable is False:
            return np.zeros((0, 2)), list(self.findings.verdict.crossing[:POINTS_SHADED])
        (slopes, rest), far = self.sides, HORIZON * max(map(abs, self.bounds))
        corners = [(-far, -far), (far, -far), (far, far), (-far, far)]
        cuts: list[int] = []
        lengths = np.hypot(*slopes.T) + 1e-150
        while len(corners) > 2 and len(cuts) < MOST_CUTS and len(rest):
            depths = ((np.array(corners) @ slopes.T + rest).min(axis=0)) / lengths
            depths[cuts] = 0
            if depths[worst := int(depths.argmin())] >= 0:
                break
            corners, cuts = cut(corners, slopes.item(worst, 0), slopes.item(worst, 1), rest.item(worst)), [*cuts, worst]
        outline = np.array(corners).reshape(-1, 2)
        is_real = len(corners) > 2 and ((outline.mean(axis=0) @ slopes.T + rest) / lengths > 1e-12 * far)[cuts].all()
        return outline if is_real else outline[:0], cuts

    @property
    def shading_points(self) -> Indices:
        count = len(self.learner.points)
        if count <= POINTS_SHADED:
            return np.arange(count)
        return np.union1d(
            np.linspace(0, count - 1, POINTS_SHADED).astype(np.intp), np.array(self.lit[1], dtype=np.intp)
        )


def cut(corners: list[tuple[float, float]], across: float, up: float, rest: float) -> list[tuple[float, float]]:
    """The part of a convex shape where across × x + up × y + rest is above 0."""
    kept = []
    for (x, y), (next_x, next_y) in zip(corners, [*corners[1:], corners[0]], strict=True):
        here, there = across * x + up * y + rest, across * next_x + up * next_y + rest
        if here > 0:
            kept.append((x, y))
        if (here > 0) != (there > 0):
            share = here / (here - there)
            kept.append((x + share * (next_x - x), y + share * (next_y - y)))
    return kept


@lru_cache(maxsize=1)
def least_squares(line: SingleNeuron) -> Floats:
    """The bottom of the bowl, near enough to centre a picture on."""
    every, start = 1 + len(line.points) * line.width // 100_000, line.start.weights.floats
    vectors = np.insert(line.seen.floats[::every], 0, float(line.settings.learns_bias), axis=1)
    targets = line.points.labels[::every] * 2.0 - 1 - start[0] * (not line.settings.learns_bias)
    return np.linalg.lstsq(vectors, targets)[0].astype(np.float64) if len(targets) and line.width < 200 else 0 * start
