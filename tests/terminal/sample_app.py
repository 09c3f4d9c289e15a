"""A small app with a noisy animation, a dialog and a crash, for trying the terminal code by itself."""

import random
import signal
import sys
from pathlib import Path
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from tui.terminal.base import TerminalApp
from tui.terminal.capabilities import detect
from tui.terminal.launch import launch

STYLES = [Style(color="red", bgcolor="blue"), Style(color="#ff8800", bgcolor="#102030", bold=True)]


def noise(step, y, width):
    return "".join(random.Random(step * 1000 + y).choices("0123456789", k=width))


class Picture(Widget):
    def render_lines(self, crop):
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y):
        app, width = self.app, self.size.width
        if y == 0:
            state = "running" if app.running else "paused"
            text = f"{state} step {app.step} size {width}x{self.size.height} typed [{app.typed}] x² ≥ 2×Zoë 日本 ╭▀"
        else:
            text = noise(app.step, y, width)
        return Strip([Segment(text, STYLES[y % 2])]).adjust_cell_length(width, Style())


class Dialog(ModalScreen):
    CSS = "Input { border: round $primary; }"
    BINDINGS: ClassVar = [("escape", "dismiss('nothing')")]

    def compose(self):
        yield Input(placeholder="type here")

    def on_input_submitted(self, event):
        self.dismiss(event.value)


class SampleApp(TerminalApp):
    BINDINGS: ClassVar = [("s", "step"), ("space", "run"), ("d", "dialog"), ("c", "crash"), ("q", "quit")]
    step, running, typed = 0, False, ""

    def compose(self):
        yield Picture()

    def on_mount(self):
        self.picture = self.query_one(Picture)
        self.ticker = self.set_interval(1 / 60, self.tick, pause=True)

    def tick(self):
        if self.running:
            self.step += 1
            if not self.link_is_busy:
                self.picture.refresh()

    def action_step(self):
        self.step += 1
        assert self.show_rows((y, self.picture.render_line(y)) for y in range(self.size.height))

    def action_run(self):
        self.running = not self.running
        (self.ticker.resume if self.running else self.ticker.pause)()
        self.picture.refresh()

    def action_dialog(self):
        self.push_screen(Dialog(), self.show_typed)

    def show_typed(self, text):
        self.typed = text
        self.picture.refresh()

    def on_click(self, event):
        self.show_typed(f"click {event.screen_x},{event.screen_y}")

    def action_crash(self):
        raise RuntimeError("asked to crash")


if __name__ == "__main__":
    if "--no-sighup" in sys.argv:  # as when it runs under a wrapper that takes the signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    sample = SampleApp(detect(ascii=False, mouse="--no-mouse" not in sys.argv))
    try:
        sys.exit(launch(sample))
    finally:
        print("saving", flush=True)
        (Path.home() / "saved").write_text(str(sample.step))
