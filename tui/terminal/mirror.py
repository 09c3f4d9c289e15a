"""A copy of the terminal's screen, so that only the cells that differ from it are sent.

Textual resends a changed row from the widget's left edge, with the whole style before each run of text. Here its
frames are painted onto the wanted screen instead, so frames that a slow link cannot carry merge into one.
"""

import re
from itertools import groupby
from operator import is_not

from tui.terminal.capabilities import Capabilities
from tui.terminal.cells import SURELY_NARROW, Cell, Pen, cell_reader, change_pen, make_cell

MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
END_OF_STYLE = "\x1b[0m"
DIFFERENCES = re.compile(rb"\x01+")
BLANK = make_cell(" ", Pen())
WORTH_ERASING = 12  # fewer spaces than this are shorter than the codes that erase them and move on


def is_frame(output: str) -> bool:
    return MOVE.match(output) is not None


class Mirror:
    def __init__(self, capabilities: Capabilities, erases_in_colour: bool) -> None:
        self._read_cells = cell_reader(capabilities)
        self._erases_in_colour = erases_in_colour
        self._wanted: dict[int, list[Cell]] = {}
        self.forget(0, 0)

    def forget(self, width: int, height: int) -> None:
        """The terminal has this size and shows who knows what."""
        self._width = width
        self._shown: list[list[Cell | None]] = [[None] * width for _ in range(height)]
        self._touched_rows = set(range(height))
        self._pen: Pen | None = None

    @property
    def is_behind(self) -> bool:
        return bool(self._wanted and self._touched_rows)

    def paint(self, frame: str) -> None:
        pieces = MOVE.split(frame)
        for row, column, span in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            self.paint_span(int(column) - 1, int(row) - 1, span)

    def paint_span(self, x: int, y: int, span: str) -> None:
        cells: list[Cell] = []
        for run in span.split(END_OF_STYLE):
            cells += self._read_cells(run)
        if cells:
            self._place(x, y, cells)

    def catch_up(self) -> str:
        """The output that brings the terminal to the wanted screen."""
        output: list[str] = []
        for y in sorted(self._touched_rows):
            if y < len(self._shown):
                self._catch_up_row(y, output)
        self._touched_rows.clear()
        return "".join(output)

    def _row(self, y: int, width: int) -> list[Cell]:
        # Rows never shrink: Textual does not repaint after a resize that is undone before it looks.
        row = self._wanted.setdefault(y, [])
        row += [BLANK] * (width - len(row))
        return row

    def _place(self, x: int, y: int, cells: list[Cell]) -> None:
        end = x + len(cells)
        row = self._row(y, end + 1)
        # Covering half of a wide character removes the other half.
        if not row[x].text:
            row[x - 1] = make_cell(" ", row[x].pen)
        if not row[end].text:
            row[end] = make_cell(" ", row[end].pen)
        row[x:end] = cells
        self._touched_rows.add(y)

    def _catch_up_row(self, y: int, output: list[str]) -> None:
        wanted, shown = self._row(y, self._width), self._shown[y]
        cursor = None
        for stretch in DIFFERENCES.finditer(bytes(map(is_not, wanted, shown))):
            x, end = stretch.span()
            shown[x:end] = cells = wanted[x:end]
            for (text, pen, is_blank), group in groupby(cells):
                count = len(list(group))
                if text:
                    if cursor != x:
                        output.append(f"\x1b[{y + 1};{x + 1}H" if cursor is None else _move_right(x - cursor))
                    if pen is not self._pen:
                        code, self._pen = change_pen(self._pen, pen, is_blank)
                        output.append(code)
                    if is_blank and count >= WORTH_ERASING and (self._erases_in_colour or pen == BLANK.pen):
                        output.append(f"\x1b[{count}X")
                        cursor = x
                    else:
                        output.append(text * count)
                        # A terminal with its own idea of a character's width must not shift the rest of the row.
                        cursor = x + count if text.isascii() or SURELY_NARROW.fullmatch(text) else None
                x += count


def _move_right(cells: int) -> str:
    return "\x1b[C" if cells == 1 else f"\x1b[{cells}C"
