"""Painters ask for colours by role. This is what each role looks like on each kind of terminal."""

from enum import IntEnum, auto
from functools import cache

from rich.style import Style


class Role(IntEnum):
    PAGE = auto()
    BAR = auto()
    DIALOG = auto()
    ADVICE = auto()
    QUIET_BAND = auto()  # the margin, on each side of the line
    FIRING_BAND = auto()
    LIT = auto()  # in weight space, where every point is right
    LINE = auto()
    OLD_LINE = auto()
    HIDDEN_LINE = auto()
    CHANGE = auto()
    QUIET = auto()
    FIRING = auto()
    QUIET_BADGE = auto()
    FIRING_BADGE = auto()
    ON_BADGE = auto()
    ON_QUIET_BADGE = auto()
    MISTAKE = auto()
    ON_MISTAKE = auto()
    QUIET_ON_MISTAKE = auto()
    FIRING_ON_MISTAKE = auto()
    HIGHLIGHT = auto()
    ON_HIGHLIGHT = auto()
    HATCH = auto()
    ON_REGION = auto()
    TEXT = auto()
    STRONG = auto()
    FAINT = auto()
    RULE = auto()
    CHART = auto()
    OTHER_LAP = auto()
    KEY = auto()
    GOOD = auto()
    ALERT = auto()


# Each is true colour, then one of 256, then one of 16: first for the dark theme, and then for the light one.
# With 16, a background is one of the first eight, since the Linux console has no others.
Shade = tuple[str, int, int, str, int, int]

SHADES: dict[int, Shade] = {
    Role.PAGE: ("", 233, 0, "", 231, 7),
    Role.BAR: ("", 236, 4, "", 253, 6),
    Role.DIALOG: ("", 235, 0, "", 255, 7),
    Role.ADVICE: ("", 234, 0, "", 255, 7),
    Role.QUIET_BAND: ("#37638f", 240, 6, "#a3c4e8", 110, 7),
    Role.FIRING_BAND: ("#9a6130", 137, 1, "#f9c588", 215, 7),
    Role.LIT: ("#2f7d5b", 29, 2, "#9fe0b9", 115, 2),
    Role.LINE: ("", 231, 15, "", 16, 0),
    Role.OLD_LINE: ("", 249, 7, "", 243, 7),
    Role.HIDDEN_LINE: ("", 183, 13, "", 91, 5),
    Role.CHANGE: ("", 121, 10, "", 22, 15),
    Role.QUIET: ("", 117, 14, "", 25, 4),
    Role.FIRING: ("", 215, 11, "", 130, 1),
    Role.QUIET_BADGE: ("", 117, 0, "", 25, 4),
    Role.FIRING_BADGE: ("", 215, 0, "", 166, 1),
    Role.ON_BADGE: ("", 16, 11, "", 231, 15),
    Role.ON_QUIET_BADGE: ("", 16, 14, "", 231, 15),
    Role.MISTAKE: ("", 231, 7, "", 16, 0),
    Role.ON_MISTAKE: ("", 160, 1, "", 226, 15),
    Role.QUIET_ON_MISTAKE: ("", 20, 4, "", 117, 14),
    Role.FIRING_ON_MISTAKE: ("", 166, 1, "", 214, 11),
    Role.HIGHLIGHT: ("", 253, 7, "", 238, 4),
    Role.ON_HIGHLIGHT: ("", 16, 0, "", 231, 15),
    Role.HATCH: ("", 233, 0, "", 231, 7),
    Role.ON_REGION: ("", 253, 7, "", 238, 0),
    Role.TEXT: ("", 252, 7, "", 236, 0),
    Role.STRONG: ("", 231, 15, "", 16, 0),
    Role.FAINT: ("", 246, 7, "", 242, 0),
    Role.RULE: ("", 239, 6, "", 250, 4),
    Role.CHART: ("", 103, 6, "", 103, 4),
    Role.OTHER_LAP: ("", 182, 5, "", 96, 5),
    Role.KEY: ("", 222, 11, "", 94, 1),
    Role.GOOD: ("", 121, 10, "", 28, 4),
    Role.ALERT: ("", 218, 13, "", 125, 5),
}


def family(*shades: Shade) -> tuple[int, ...]:
    """Roles that go by number and not by name."""
    first = max(SHADES) + 1
    SHADES.update(enumerate(shades, first))
    return tuple(range(first, first + len(shades)))


# Each class's region, and after it the tint of every other cell of a grid.
_TWO = family(
    ("#1c3f63", 235, 4, "#cfe3f7", 153, 6),
    ("#224870", 240, 4, "#c2daf3", 111, 6),
    ("#6b3b19", 94, 3, "#ffe8c9", 223, 3),
    ("#78441d", 172, 3, "#fcdfb8", 215, 3),
)
_MANY = family(
    *(("#1c3f63", 24, 4, "#cfe3f7", 153, 6), ("#224870", 25, 4, "#c2daf3", 117, 6)),
    *(("#6b3b19", 94, 3, "#ffe8c9", 223, 3), ("#78441d", 136, 3, "#fcdfb8", 222, 3)),
    *(("#1c4a33", 22, 2, "#d3f0d9", 194, 2), ("#22563c", 28, 2, "#c3e8cb", 157, 2)),
    *(("#4d2a5e", 53, 5, "#ecdaf5", 225, 5), ("#58316b", 54, 5, "#e3ccf0", 183, 5)),
    *(("#63232b", 52, 1, "#fbd7d9", 224, 1), ("#712932", 88, 1, "#f7c8cb", 217, 1)),
    *(("#175053", 23, 6, "#ccf0ef", 195, 7), ("#1c5c60", 30, 6, "#bbe8e7", 159, 7)),
    *(("#54501a", 58, 0, "#f3f1c4", 230, 6), ("#605c1f", 100, 0, "#ebe8b0", 229, 6)),
    *(("#2f2f6b", 17, 4, "#dcdcfa", 189, 3), ("#373779", 18, 4, "#cfcff6", 147, 3)),
    *(("#612647", 89, 3, "#fad9ea", 218, 2), ("#6e2c51", 125, 3, "#f6cae0", 211, 2)),
    *(("#383b40", 237, 2, "#e3e4e6", 254, 5), ("#42454b", 239, 2, "#d8d9dc", 252, 5)),
)
TWO_REGIONS, MANY_REGIONS = _TWO[::2], _MANY[::2]
QUIET_REGION, FIRING_REGION = TWO_REGIONS
CLASS_INKS = family(
    *(("", 117, 14, "", 25, 0), ("", 215, 11, "", 130, 0), ("", 120, 10, "", 28, 0), ("", 183, 13, "", 91, 0)),
    *(("", 210, 9, "", 160, 0), ("", 123, 14, "", 30, 0), ("", 228, 11, "", 100, 0), ("", 147, 12, "", 57, 0)),
    *(("", 218, 13, "", 162, 0), ("", 252, 15, "", 239, 0)),
)
# Weight space, from the fewest errors to the most.
DEPTHS = family(
    ("#4a5470", 241, 6, "#f4f5f9", 255, 7),
    ("#384056", 239, 5, "#dde0ea", 253, 6),
    ("#292f40", 237, 4, "#c5cad9", 251, 3),
    ("#1d212d", 235, 0, "#aeb4c7", 249, 5),
)
# From paper to ink. The console has no dark grey, so there the paper has a colour to set it off from the page.
GREYS = family(
    ("", 235, 4, "", 255, 6),
    ("", 239, 4, "", 251, 6),
    ("", 244, 7, "", 246, 0),
    ("", 250, 7, "", 240, 0),
    ("", 231, 7, "", 16, 0),
)
# Weights as a picture, from the most negative to the most positive.
SIGNED = family(
    ("#3f8fdc", 32, 4, "#5a9be0", 74, 4),
    ("#29598a", 24, 4, "#a3c6ee", 153, 6),
    ("#223449", 236, 0, "#d9e6f5", 255, 7),
    ("#232428", 235, 0, "#f1f1f1", 255, 7),
    ("#4d341f", 237, 0, "#f8e2c6", 224, 7),
    ("#8d5623", 94, 3, "#f5bd78", 222, 3),
    ("#d68a35", 172, 3, "#e08a25", 208, 3),
    ("#ffd08a", 222, 7, "#9c4d00", 130, 1),
)
# The same for many small pictures, where the pixels that speak for a class should stand out as its shape.
GLOWING = family(
    ("#1b3a5c", 17, 4, "#bcd6f2", 153, 6),
    ("#182635", 234, 0, "#dfeaf6", 255, 7),
    ("#191a1e", 234, 0, "#f3f3f3", 255, 7),
    ("#3d2a1a", 236, 0, "#fbe6cc", 224, 7),
    ("#7a4a1f", 94, 3, "#f7c58a", 222, 3),
    ("#c47b2c", 172, 3, "#e8952f", 208, 3),
    ("#f5b35c", 215, 7, "#b85f06", 166, 1),
    ("#fff0cf", 230, 7, "#6b3200", 94, 1),
)

BOLD = {
    Role.STRONG,
    Role.KEY,
    Role.ON_BADGE,
    Role.ON_QUIET_BADGE,
    Role.ON_MISTAKE,
    Role.QUIET_ON_MISTAKE,
    Role.FIRING_ON_MISTAKE,
}
BOLD_WITHOUT_COLOUR = BOLD | {Role.LINE, Role.FIRING, Role.ALERT}
REVERSED_WITHOUT_COLOUR = {Role.HIGHLIGHT, Role.MISTAKE}


def colour_of(role: int, colours: str, light: bool) -> str:
    dark_true, dark_256, dark_16, light_true, light_256, light_16 = SHADES[role]
    true, of_256, of_16 = (light_true, light_256, light_16) if light else (dark_true, dark_256, dark_16)
    # True colour costs more bytes, so it is spent only where the 256 have nothing calm enough.
    return true if colours == "true" and true else f"color({of_16 if colours == '16' else of_256})"


@cache
def style_of(ink: int, paper: int, colours: str, light: bool) -> Style:
    if colours == "none":
        return Style(bold=ink in BOLD_WITHOUT_COLOUR, reverse=paper in REVERSED_WITHOUT_COLOUR)
    foreground, background = colour_of(ink, colours, light), colour_of(paper, colours, light)
    if colours != "16":
        return Style(color=foreground, bgcolor=background, bold=ink in BOLD)
    is_text = ink >= Role.ON_REGION and ink <= Role.ALERT
    if is_text and background in ("color(2)", "color(3)", "color(6)") and paper != Role.BAR:
        foreground = "color(0)"  # the only colour that reads on every terminal's yellow, green and cyan
    elif is_text and (foreground == background or (foreground, background) == ("color(13)", "color(5)")):
        foreground = "color(15)"
    return Style(color=foreground, bgcolor=background)  # not bold: many terminals would brighten it
