"""Widgets ask for shapes by role too. Each kind of terminal has a set that its font can draw."""

from dataclasses import dataclass, replace

from rich.style import Style

from tui.terminal.capabilities import Capabilities
from tui.terminal.palette import style_of

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8  # added up, these index `Glyphs.joints`


@dataclass(frozen=True)
class Glyphs:
    # The first of each pair is for a point that should be quiet, the second for one that should fire.
    point: str = "○●"
    mistake: str = "▼▲"
    test_point: str = "◇◆"
    test_mistake: str = "▽△"
    pointers: str = "►◄"
    arrows: str = "↑↓←→"
    joints: str = " │││─┘┐┤─└┌├─┴┬┼"
    corners: str = "╭╮╰╯"
    floor: str = "▁"
    dot: str = "·"
    more: str = "…"
    done: str = "✓"
    bar: str = "■"
    levels: str = " ▁▂▃▄▅▆▇█"

    @property
    def across(self) -> str:
        return self.joints[LEFT + RIGHT]

    @property
    def upright(self) -> str:
        return self.joints[UP + DOWN]


UNICODE = Glyphs()
CONSOLE = replace(
    UNICODE, point="○■", test_point="x+", test_mistake="v^", corners="┌┐└┘", floor="_", more=">", done="*", levels=" ▄█"
)
ASCII = Glyphs("o*", "v^", "x+", "!!", "><", "^v<>", " |||-+++-+++-+++", "++++", "_", ".", ">", "*", "#", " .:#")


@dataclass(frozen=True)
class Look:
    """A terminal and a theme."""

    capabilities: Capabilities
    light: bool = False

    @property
    def glyphs(self) -> Glyphs:
        return {"unicode": UNICODE, "console": CONSOLE, "ascii": ASCII}[self.capabilities.glyphs]

    @property
    def coloured(self) -> bool:
        return self.capabilities.colours != "none"

    @property
    def half_blocks(self) -> bool:
        """Whether a cell can show two pixels, one above the other."""
        return self.coloured and self.capabilities.glyphs != "ascii"

    def style(self, ink: int, paper: int) -> Style:
        return style_of(ink, paper, self.capabilities.colours, self.light)
