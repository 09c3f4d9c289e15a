"""A copy of the terminal's screen, so that only the cells that differ from it are sent.

Only the latest picture is kept, so frames that a slow link cannot carry cost nothing.
"""

from collections import defaultdict
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from rich.style import Style

from tui.terminal.capabilities import Capabilities
from tui.terminal.cells import DOUBTFUL, SECOND_HALF, fit_row
from tui.terminal.pens import DEFAULT_BACKGROUND, Pen, change_pen, pen_for

WORTH_ERASING = 12  # fewer spaces than this are shorter than the codes that erase them and move on
ROLES = 256
UNKNOWN = 0  # in place of a pen's number

Run = tuple[int, int]  # cells side by side in one row, as a start and a stop counted through the whole screen


class Styles(Protocol):
    def style(self, ink: int, paper: int) -> Style: ...


class Picture(Protocol):
    """The whole screen. Equal looks must give equal styles."""

    characters: NDArray[np.uint32]
    inks: NDArray[np.uint8]
    papers: NDArray[np.uint8]

    @property
    def look(self) -> Styles: ...


class Mirror:
    def __init__(self, capabilities: Capabilities, erases_in_colour: bool) -> None:
        self._erases_in_colour = erases_in_colour
        self._wanted: Picture | None = None
        self._pens: dict[int, Pen] = {}
        self._numbers: dict[Pen, int] = {}
        self._capabilities = capabilities
        self.forget(0, 0, capabilities)

    def forget(self, width: int, height: int, capabilities: Capabilities) -> None:
        """The terminal is like this, and shows who knows what."""
        if capabilities != self._capabilities:
            self._wanted = None  # it was painted for another kind of terminal
        self._width, self._height, self._capabilities = width, height, capabilities
        self._shown_characters = np.zeros(width * height, "<u4")
        self._shown_pens = np.full(width * height, UNKNOWN, np.uint32)
        self._held_pen: Pen | None = None
        self._look: Styles | None = None
        self._is_up_to_date = False

    @property
    def is_behind(self) -> bool:
        """A picture of another size is never sent: the app is about to paint a new one."""
        fits = self._wanted is not None and self._wanted.characters.shape == (self._height, self._width)
        return fits and not self._is_up_to_date

    def paint(self, picture: Picture) -> None:
        self._wanted, self._is_up_to_date = picture, False

    def catch_up(self) -> str:
        """The output that brings the terminal to the wanted picture."""
        if self._wanted is None or not self.is_behind:
            return ""
        text = self._text_of(self._wanted)
        characters = np.frombuffer(text.encode("utf-32-le"), "<u4")
        pens = self._pens_of(self._wanted, characters == ord(" "))
        changed = (characters != self._shown_characters) | (pens != self._shown_pens)
        if SECOND_HALF in text:  # the two halves of a wide character go together
            seconds = np.flatnonzero(characters == ord(SECOND_HALF))
            pens[seconds] = pens[seconds - 1]
            changed[seconds] = changed[seconds - 1]
        self._shown_characters, self._shown_pens, self._is_up_to_date = characters, pens, True
        # The top row says what a key has done, so on a slow link it should not wait behind the picture.
        cells, in_top_row = np.flatnonzero(changed), np.count_nonzero(changed[: self._width])
        parts = cells[:in_top_row], cells[in_top_row:]
        return "".join(self._write(text, self._runs_by_pen(part, pens)) for part in parts)

    def _text_of(self, picture: Picture) -> str:
        text, width = picture.characters.tobytes().decode("utf-32-le", "replace"), self._width
        rows = (text[start : start + width] for start in range(0, len(text), width))
        return "".join(fit_row(row, self._capabilities.glyphs) for row in rows)

    def _pens_of(self, picture: Picture, is_space: NDArray[np.bool_]) -> NDArray[np.uint32]:
        """A number for each cell's pen. Cells that look alike get the same one, whatever their roles."""
        if picture.look != self._look:
            self._look, self._numbers_by_role = picture.look, np.full((2, ROLES, ROLES), UNKNOWN, np.uint32)
        kinds = is_space.view(np.uint8), picture.inks.ravel(), picture.papers.ravel()
        numbers: NDArray[np.uint32] = self._numbers_by_role[kinds]
        if not (is_new := numbers == UNKNOWN).any():
            return numbers
        for space, ink, paper in set(zip(*(kind[is_new].tolist() for kind in kinds), strict=True)):
            pen = pen_for(picture.look.style(ink, paper), self._capabilities.colours, space)
            number = self._numbers.setdefault(pen, len(self._numbers) + 1)
            self._pens.setdefault(number, pen)
            self._numbers_by_role[space, ink, paper] = number
        return self._numbers_by_role[kinds]

    def _runs_by_pen(self, cells: NDArray[np.intp], pens: NDArray[np.uint32]) -> dict[Pen, list[Run]]:
        is_first = np.ones(len(cells), bool)
        is_first[1:] = (np.diff(cells) > 1) | (np.diff(pens[cells]) != 0) | (cells[1:] % self._width == 0)
        starts, stops = cells[is_first], cells[np.roll(is_first, -1)] + 1
        runs: dict[Pen, list[Run]] = defaultdict(list)
        last_pen, last_stop = Pen(), -1
        for start, stop, number in zip(starts.tolist(), stops.tolist(), pens[starts].tolist(), strict=True):
            pen = self._pens[number]
            follows = start == last_stop and start % self._width
            if follows and (pen is last_pen or (stop - start < WORTH_ERASING and _can_write(last_pen, pen))):
                runs[last_pen][-1] = runs[last_pen][-1][0], stop
            else:
                runs[pen].append((start, stop))
                last_pen = pen
            last_stop = stop
        return runs

    def _write(self, text: str, runs: dict[Pen, list[Run]]) -> str:
        """Pen by pen and not row by row, since a move takes fewer bytes than a change of colour."""
        output: list[str] = []
        row = column = -1
        for pen in sorted(runs):
            code, self._held_pen = change_pen(self._held_pen, pen)
            output.append(code)
            can_erase = pen.is_for_spaces and (self._erases_in_colour or pen.background == DEFAULT_BACKGROUND)
            for start, stop in runs[pen]:
                y, x = divmod(start, self._width)
                output.append(_move(y, x, row, column))
                if can_erase and stop - start >= WORTH_ERASING:
                    output.append(f"\x1b[{stop - start}X")
                    row, column = y, x
                else:
                    output.append(_keeping_its_place(text[start:stop], x, self._width))
                    # At the edge the cursor stays in the last column, or just past it.
                    row, column = y if stop % self._width else -1, x + stop - start
        return "".join(output)


def _can_write(pen: Pen, wanted: Pen) -> bool:
    return wanted.is_for_spaces and wanted.background == pen.background and not pen.marks_a_space


def _move(y: int, x: int, row: int, column: int) -> str:
    if y != row:
        return f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"
    if x == column:
        return ""
    return f"\x1b[{x - column}C" if x > column else f"\x1b[{column - x}D"


def _keeping_its_place(text: str, x: int, width: int) -> str:
    """A terminal with its own idea of a character's width must not shift the rest of the row."""
    if text.isascii():
        return text
    return DOUBTFUL.sub(lambda found: f"{found[0][0]}\x1b[{min(x + found.end() + 1, width)}G", text)
