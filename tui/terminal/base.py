"""A Textual app that keeps within what its terminal and its link can do."""

import io
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, cast

from rich.console import Console
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, Monochrome, NoColor
from textual.strip import Strip

from tui.terminal.capabilities import Capabilities, Colours

if TYPE_CHECKING:
    from tui.terminal.driver import PacedDriver

COLOUR_SYSTEMS: dict[Colours, Literal["standard", "256", "truecolor"]] = {
    "true": "truecolor",
    "256": "256",
    "16": "standard",
    "none": "standard",
}
NO_COLOUR = NoColor()


class TerminalApp(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit_in_turn", "Quit", show=False, priority=True, system=True),
    ]

    def __init__(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        self._paced_driver: PacedDriver | None = None
        super().__init__(ansi_color=True if capabilities.colours in ("16", "none") else None)
        if sys.platform != "win32":
            self.driver_class = cast(type[Driver], self._make_driver)
        self.no_color = capabilities.colours == "none"
        self.animation_level = "none"  # a sliding scroll bar is many frames that say nothing
        # Textual's own console differs from this one only in guessing the colour system.
        self.console = Console(
            color_system=COLOUR_SYSTEMS[capabilities.colours],
            file=io.StringIO(),
            highlight=False,
            emoji=False,
            legacy_windows=False,
            force_terminal=True,
            safe_box=False,
        )

    @property
    def link_is_busy(self) -> bool:
        """Whether a frame painted now would have to wait for the one before it. An animation can skip that frame."""
        return self._paced_driver is not None and self._paced_driver.is_busy

    def show_rows(self, rows: Iterable[tuple[int, Strip]]) -> bool:
        """Put whole rows of the screen on the terminal now, and not at Textual's next sixtieth of a second.

        It is for a widget that fills the screen, in place of `refresh`. If it returns False, refresh after all.
        The widget must override `render_lines`, or Textual may later repaint the old rows from its cache.
        """
        if self._paced_driver is None or len(self.screen_stack) > 1:
            return False
        self._paced_driver.paint_rows(rows)
        return True

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The capabilities decide about colour, not Textual's own reading of NO_COLOR, which leaves greys."""
        filters = [each for each in super().get_line_filters() if not isinstance(each, Monochrome | NoColor)]
        return [*filters, NO_COLOUR] if self.no_color else filters

    def action_quit_in_turn(self) -> None:
        """Keys that a slow link delivered together with ctrl+c are still on their way through the screen."""
        self.screen.call_later(self.call_later, self.exit)

    def _make_driver(self, app: App[None], **_options: object) -> Driver:
        from tui.terminal.driver import PacedDriver  # Unix only

        self._paced_driver = PacedDriver(app, self.capabilities)
        return self._paced_driver
