"""Widgets ask for colours by role. This is what each role looks like on each kind of terminal."""

from enum import IntEnum, auto
from functools import cache

from rich.style import Style


class Role(IntEnum):
    """Where two roles share a cell of the plane, the later one is drawn on top."""

    PAGE = auto()
    BAR = auto()
    DIALOG = auto()
    ADVICE = auto()
    QUIET_REGION = auto()
    FIRING_REGION = auto()
    OLD_LINE_ON_QUIET = auto()
    OLD_LINE_ON_FIRING = auto()
    HIDDEN_LINE = auto()
    LINE = auto()
    QUIET_LINK = auto()
    FIRING_LINK = auto()
    QUIET = auto()
    FIRING = auto()
    QUIET_BADGE = auto()
    FIRING_BADGE = auto()
    ON_QUIET_BADGE = auto()
    ON_FIRING_BADGE = auto()
    HIGHLIGHT = auto()
    ON_HIGHLIGHT = auto()
    CELL_EDGE = auto()
    ON_REGION = auto()
    TEXT = auto()
    STRONG = auto()
    FAINT = auto()
    RULE = auto()
    CHART = auto()
    KEY = auto()
    GOOD = auto()
    ALERT = auto()


# Colour numbers: dark and light with 256 colours, then dark and light with 16.
# With 16, a background is one of the first eight, since the Linux console has no others.
NUMBERS = {
    Role.PAGE: (234, 231, 0, 7),
    Role.BAR: (237, 253, 4, 6),
    Role.DIALOG: (236, 255, 0, 7),
    Role.ADVICE: (235, 255, 0, 7),
    Role.QUIET_REGION: (24, 153, 4, 6),
    Role.FIRING_REGION: (94, 223, 3, 3),
    Role.OLD_LINE_ON_QUIET: (31, 110, 0, 7),
    Role.OLD_LINE_ON_FIRING: (136, 180, 0, 7),
    Role.HIDDEN_LINE: (146, 97, 13, 5),
    Role.LINE: (231, 235, 15, 0),
    Role.QUIET_LINK: (117, 26, 14, 4),
    Role.FIRING_LINK: (214, 166, 11, 11),
    Role.QUIET: (117, 26, 14, 4),
    Role.FIRING: (214, 166, 11, 1),
    Role.QUIET_BADGE: (117, 26, 0, 0),
    Role.FIRING_BADGE: (214, 166, 0, 0),
    Role.ON_QUIET_BADGE: (16, 231, 14, 14),
    Role.ON_FIRING_BADGE: (16, 231, 11, 11),
    Role.HIGHLIGHT: (231, 235, 7, 4),
    Role.ON_HIGHLIGHT: (16, 231, 0, 15),
    Role.CELL_EDGE: (236, 231, 0, 0),
    Role.ON_REGION: (253, 238, 7, 0),
    Role.TEXT: (252, 236, 7, 0),
    Role.STRONG: (231, 16, 15, 0),
    Role.FAINT: (246, 242, 7, 0),
    Role.RULE: (240, 250, 6, 4),
    Role.CHART: (103, 103, 6, 4),
    Role.KEY: (222, 130, 11, 1),
    Role.GOOD: (122, 30, 14, 4),
    Role.ALERT: (218, 125, 13, 5),
}
# True colour costs more bytes, so it is spent only where the 256 have nothing calm enough.
CALMER = {
    Role.QUIET_REGION: ("#1f4466", "#cfe3f7"),
    Role.FIRING_REGION: ("#6e4420", "#fde0bd"),
    Role.OLD_LINE_ON_QUIET: ("#46698a", "#9fbbd8"),
    Role.OLD_LINE_ON_FIRING: ("#946b46", "#dcb78a"),
}

BOLD = {Role.STRONG, Role.KEY, Role.ON_QUIET_BADGE, Role.ON_FIRING_BADGE}
BOLD_WITHOUT_COLOUR = BOLD | {Role.LINE, Role.FIRING, Role.ALERT}
REVERSED_WITHOUT_COLOUR = {Role.HIGHLIGHT, Role.FIRING_BADGE}
LINES = {Role.HIDDEN_LINE, Role.LINE, Role.QUIET_LINK, Role.FIRING_LINK}


def colour_of(role: Role, colours: str, light: bool) -> str:
    if colours == "true" and role in CALMER:
        return CALMER[role][light]
    return f"color({NUMBERS[role][2 * (colours == '16') + light]})"


@cache
def style_of(ink: int, paper: int, colours: str, light: bool) -> Style:
    ink, paper = Role(ink), Role(paper)
    if colours == "none":
        return Style(bold=ink in BOLD_WITHOUT_COLOUR, reverse=paper in REVERSED_WITHOUT_COLOUR)
    foreground, bold = colour_of(ink, colours, light), ink in BOLD
    if colours == "16":
        if paper == Role.FIRING_REGION and ink not in LINES:
            foreground = "color(0)"  # the only colour that reads on every terminal's yellow
        bold = False  # many terminals would brighten it, and black would turn grey
    return Style(color=foreground, bgcolor=colour_of(paper, colours, light), bold=bold)
