"""Textual's styled text as screen cells, reduced to what the terminal can show."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from rich.cells import split_graphemes

from tui.terminal import fallback
from tui.terminal.capabilities import Capabilities

STYLED_TEXT = re.compile(r"(?=.)(?:\x1b\[([\d;]*)m)?([^\x1b]*)")
NOT_DRAWN = re.compile(r"[\x00-\x1a\x1c-\x1f\x7f-\x9f]|\x1b(?:\]8;.*?\x1b\\|(?!\[[\d;]*m))")  # control codes and links
STYLE_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
FOREGROUND = re.compile(r"(3\d|9[0-7])\b")
BACKGROUND = re.compile(r"(4\d|10[0-7])\b")
SEEN_ON_A_SPACE = frozenset({"4", "7", "9", "21", "53"})  # underlines, reverse, strike and overline
# ASCII, Latin-1, box lines and blocks: one cell each, in every terminal's opinion.
SURELY_NARROW = re.compile("[ -~\xa0-\xac\xae-\xff\u2500-\u259f]*")


class Pen(NamedTuple):
    """A style, as the parameters of the escape code that selects it."""

    attributes: str = ""
    foreground: str = "39"
    background: str = "49"

    @property
    def marks_a_space(self) -> bool:
        return not SEEN_ON_A_SPACE.isdisjoint(self.attributes.split(";"))


class Cell(NamedTuple):
    text: str  # empty for the right half of a wide character
    pen: Pen
    is_blank: bool  # only its background shows


# Equal cells are one object, so that rows compare quickly. One that falls out of the cache is merely sent again.
@lru_cache(4096)
def make_cell(text: str, pen: Pen) -> Cell:
    is_blank = text == " " and not pen.marks_a_space
    if is_blank and pen != (bare := Pen(background=pen.background)):
        return make_cell(text, bare)
    return Cell(text, pen, is_blank)


@lru_cache(1024)
def read_pen(codes: str, coloured: bool) -> Pen:
    attributes, pen = [], Pen()
    for code in STYLE_CODE.findall(codes):
        if FOREGROUND.match(code):
            pen = pen._replace(foreground=code)
        elif BACKGROUND.match(code):
            pen = pen._replace(background=code)
        elif code != "0":
            attributes.append(code)
    return (pen if coloured else Pen())._replace(attributes=";".join(attributes))


@lru_cache(1024)
def change_pen(old: Pen | None, new: Pen, is_blank: bool) -> tuple[str, Pen]:
    """The escape code to write with the new pen, and the pen that the terminal then holds."""
    if old and is_blank and not old.marks_a_space:
        new = old._replace(background=new.background)
    codes = []
    if old is None or old.attributes not in ("", new.attributes):
        if old and old.attributes == "1" and old.background != "49":  # shorter than setting the colours again
            codes, old = ["22"], old._replace(attributes="")
        else:
            codes, old = ["0"], Pen()
    codes += [wanted for held, wanted in zip(old, new, strict=True) if wanted != held]
    return f"\x1b[{';'.join(codes)}m" if codes else "", new


def cell_reader(capabilities: Capabilities) -> Callable[[str], tuple[Cell, ...]]:
    """A function from a run of output to its cells. A run is unstyled text, then perhaps a style and more text."""
    coloured = capabilities.colours != "none"
    substitute = {"ascii": fallback.ascii_cells, "console": fallback.console_cells}.get(capabilities.glyphs)

    @lru_cache(1024)
    def read(run: str) -> tuple[Cell, ...]:
        cells: list[Cell] = []
        for codes, text in STYLED_TEXT.findall(NOT_DRAWN.sub("", run)):
            if capabilities.glyphs == "ascii":
                text = fallback.spell_out_signs(text)
            is_plain = text.isascii() or (substitute is None and SURELY_NARROW.fullmatch(text))
            cells += map(make_cell, text if is_plain else _split(text, substitute), repeat(read_pen(codes, coloured)))
        return tuple(cells)

    return read


def _split(text: str, substitute: Callable[[str, int], str] | None) -> list[str]:
    """One string for each cell. Accents stay with their letter, and a wide character is followed by an empty one."""
    texts: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        if not width:
            continue
        if substitute:
            texts += substitute(text[start], width).ljust(width)
        else:
            texts += [text[start:end]] + [""] * (width - 1)
    return texts
