"""Plain stand-ins for characters that a terminal or a stream cannot show."""

# ruff: noqa: RUF001  (look-alike characters are what this table is for)

import codecs
import re
import unicodedata

HANDLER = "perceptron-plain"  # for the `errors` argument of an ASCII or Latin-1 stream


def _table(groups: dict[str, str]) -> dict[str, str]:
    return {character: stand_in for stand_in, characters in groups.items() for character in characters}


STAND_INS = _table(
    {
        "x": "×✕✖✗✘",
        "*": "·•∙⋅●◆♦★",
        "o": "○◦◯◇°ø",
        "-": "−–—‐‑─━═╌╍┄┅╴╶╸╺▔",
        "|": "│┃║╎╏┆┇╵╷╹╻▏▎▍▊▕",
        "/": "÷╱⁄",
        "\\": "╲",
        "X": "╳",
        "#": "█▉▋▌▐▇▆▅▓■◼",
        ":": "▒",
        ".": "░",
        "_": "▁▂▃▄",
        '"': "“”„▀",
        "'": "‘’′",
        "<": "←◀◄‹«❮",
        ">": "→▶►▸›»❯",
        "^": "↑▲△",
        "v": "↓▼▽✓✔",
        "~": "≈",
        "S": "Σ∑",
        "d": "Δđ",
        "l": "ł",
        "L": "Ł",
        "O": "Ø",
        ">=": "≥",
        "<=": "≤",
        "!=": "≠",
        "+-": "±",
        "ss": "ß",
    }
)

# The Linux console's fonts descend from code page 437. What they lack often has a near neighbour there.
CONSOLE_SYMBOLS = frozenset(bytes(range(128, 256)).decode("cp437") + "×•○♦►◄▲▼←↑→↓")
CONSOLE_STAND_INS = _table(
    {
        "┌": "╭┏",
        "┐": "╮┓",
        "└": "╰┗",
        "┘": "╯┛",
        "─": "━╌╍┄┅╴╶╸╺▔",
        "│": "┃╎╏┆┇╵╷╹╻▏▎▕",
        "▄": "▂▃▅",
        "▌": "▍▋",
        "█": "▆▇▉▊",
        "•": "●",
        "♦": "◆",
        "►": "▶▸",
        "◄": "◀",
    }
)
COMPARISON_AND_SPACE = re.compile("([≥≤≠±]) | ([≥≤≠±])")


def stand_in(character: str) -> str:
    """ASCII for one character: from the table, or without its accents, or a question mark."""
    if character in STAND_INS:
        return STAND_INS[character]
    if "\u2500" <= character <= "\u257f":  # the remaining box lines are corners and crossings
        return "+"
    if "\u2580" <= character <= "\u259f":  # the remaining blocks
        return "#"
    if "\u2800" <= character <= "\u28ff":  # braille dots
        return " " if character == "\u2800" else "."
    parts = [part for part in unicodedata.normalize("NFKD", character) if not unicodedata.combining(part)]
    bare = "".join(STAND_INS.get(part, part) for part in parts)
    return bare if bare.isascii() else "?"


def ascii_cells(character: str, width: int) -> str:
    """ASCII of exactly this width. Half of '>=' would say something else, so a sign is never cut short."""
    plain = stand_in(character)
    if len(plain) > width and not (plain.isalpha() or plain == "..."):
        plain = "?"
    return plain[:width].ljust(width, "?" if plain == "?" else " ")


def console_cells(character: str, width: int) -> str:
    if character in CONSOLE_SYMBOLS or (character.isalpha() and character < "\u0500"):  # Latin, Greek, Cyrillic
        return character
    return CONSOLE_STAND_INS.get(character) or ascii_cells(character, width)


def spell_out_signs(text: str) -> str:
    """Two-letter signs take the room of a space beside them, so that the line keeps its width."""
    return COMPARISON_AND_SPACE.sub(lambda found: STAND_INS[found[1] or found[2]], text)


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(HANDLER, _replace)
