"""How a point is drawn: its class, whether it is wrong, and what is pointing at it."""

import numpy as np

from perceptron_model.exact.matrix import Flags, Indices
from perceptron_model.problems.points import Labels, Points
from tui.drawing.canvas import codes_of
from tui.drawing.plot import SOLID, Plot
from tui.terminal.glyphs import Look
from tui.terminal.palette import CLASS_INKS, MANY_REGIONS, TWO_REGIONS, Role

INKS = (Role.QUIET, Role.FIRING)
BADGES, ON_BADGES = (Role.QUIET_BADGE, Role.FIRING_BADGE), (Role.ON_QUIET_BADGE, Role.ON_BADGE)
MISTAKES = ("FP", "FN")
FEW_MISTAKES = 100  # up to here, each shows whatever else is in its cell


class Marks:
    """The shapes and colours of one problem's classes."""

    def __init__(self, points: Points, look: Look) -> None:
        self.many, names, glyphs = points.has_many_classes, points.classes, look.glyphs
        self.inks: tuple[int, ...] = CLASS_INKS if self.many else INKS
        of_many = MANY_REGIONS if look.tints else (Role.HATCH,) * len(names)  # of 16 colours, few read on a mistake
        self.wrong_inks = of_many if self.many else (Role.QUIET_ON_MISTAKE, Role.FIRING_ON_MISTAKE)
        self.regions = (MANY_REGIONS if self.many else TWO_REGIONS)[: len(names)]
        self.shapes, self.test_shapes = (
            (glyphs.classes, glyphs.test_classes) if self.many else (glyphs.point, glyphs.test_point)
        )
        if self.many and all(len(name) == 1 and name.isdigit() and name.isascii() for name in names):
            self.shapes = "".join(names)  # a digit is its own best mark
        self.wrong_shapes, self.wrong_test_shapes = (
            (self.shapes, self.test_shapes) if self.many else (glyphs.mistake, glyphs.test_mistake)
        )

    def badge(self, plot: Plot, x: int, y: int, label: int, wrong: bool, size: int) -> None:
        """Size 0 is one cell, size 1 is one row, and each size above that is half a row more at the top and bottom."""
        look, shape = plot.look, self.shapes[label]
        paper: int
        ink: int
        paper, ink = (self.inks[label], Role.HATCH) if self.many else (BADGES[label], ON_BADGES[label])
        if self.many and not look.tints:
            paper, ink = Role.PAGE, self.inks[label] if look.coloured else Role.STRONG
        face = shape.center(min(2 * size + 1, 3)) if look.coloured or size == 0 else f"({shape})"
        if wrong:
            paper, ink = Role.MISTAKE, self.wrong_inks[label]
            face = (
                self.wrong_shapes[label]
                if not size
                else f"{shape}!".rjust(3)
                if self.many
                else self.wrong_shapes[label] + MISTAKES[label]
            )
        rise, reach = size // 2 if look.half_blocks else 0, reach_of(plot, size, wrong)
        for row in range(-rise, rise + 1):
            is_half = abs(row) == rise > 0
            plot.write_centred(
                x, y + row, " ▄"[is_half] * (2 * reach + 1), *((paper, None) if is_half else (ink, paper))
            )
        if rise and 0 <= y + rise < plot.height:  # its colours are swapped, since many fonts leave a gap above a ▀
            bottom = np.s_[y + rise, max(x - reach, 0) : max(x + reach + 1, 0)]
            plot.canvas.inks[bottom], plot.canvas.papers[bottom] = plot.grounds[bottom], paper
        plot.write_centred(x, y, face, ink, paper)

    def dots(self, plot: Plot, cells: Indices, labels: Labels, wrong: Flags, *, held_out: bool = False) -> None:
        """Any number of points, a cell each. A cell shows the commonest kind in it, unless mistakes are few."""
        count, inside = (
            len(self.regions),
            (cells >= 0).all(axis=1) & (cells[:, 0] < plot.width) & (cells[:, 1] < plot.height),
        )
        kinds = ((cells[:, 1] * plot.width + cells[:, 0]) * 2 + ~wrong) * count + labels
        if np.count_nonzero(wrong) <= FEW_MISTAKES and len(kinds) <= 10 * FEW_MISTAKES:
            kinds = np.concatenate([kinds[inside & ~wrong], kinds[inside & wrong]])  # of two in a cell, the later shows
            used, shown = np.divmod(kinds, 2 * count)
        else:
            weights = np.where(wrong, len(kinds) if np.count_nonzero(wrong) <= FEW_MISTAKES else 1, 1)[inside]
            counts = np.bincount(kinds[inside], weights, minlength=2 * count * plot.grounds.size).reshape(-1, 2 * count)
            used = np.flatnonzero(counts.any(axis=1))
            shown = counts[used].argmax(axis=1)
        where, canvas, is_wrong = np.divmod(used, plot.width), plot.canvas, shown < count
        shapes = (self.wrong_test_shapes, self.test_shapes) if held_out else (self.wrong_shapes, self.shapes)
        canvas.characters[where], plot.crowding[where] = codes_of(shapes[0][:count] + shapes[1][:count])[shown], SOLID
        inks = np.array(self.inks)[shown % count] if plot.look.tints or not self.many else Role.LINE
        canvas.inks[where] = np.where(is_wrong, np.array(self.wrong_inks)[shown % count], inks)
        canvas.papers[where] = np.where(is_wrong, Role.MISTAKE, plot.grounds[where])


def flank(plot: Plot, x: int, y: int, reach: int, pair: str, ink: int) -> None:
    plot.write(x - reach - 1, y, pair[0], ink)
    plot.write(x + reach + 1, y, pair[1], ink)


def reach_of(plot: Plot, size: int, wrong: bool) -> int:
    """How many columns a badge covers on each side of its middle."""
    rise = size // 2 if plot.look.half_blocks else 0
    return max(min(size, 1), 2 * rise - (not wrong and rise == 1))
