"""What tests/benchmarks/terminal.py compares the app with. The argument is empty, plot or unpaced."""

import sys


def empty():
    import numpy  # noqa: F401
    from textual.app import App
    from textual.widgets import Static

    class Empty(App):
        def compose(self):
            yield Static("paused step 0")

    Empty().run()


def plot():
    """The same points and line, redrawn by textual-plot after each press of s."""
    from textual.app import App
    from textual.widgets import Static
    from textual_plot import HiResMode, PlotWidget

    from tui.commands.options import open_run

    run = open_run("overlap", {"rule": "batch"})
    inputs, labels = run.problem.points.inputs.floats, run.problem.points.labels
    (left, bottom), (right, top) = inputs.min(axis=0), inputs.max(axis=0)

    class Plot(App):
        CSS = "PlotWidget { height: 1fr; }"
        BINDINGS = (("s", "step"),)

        def compose(self):
            yield Static()
            yield PlotWidget()

        def on_mount(self):
            self.query_one(PlotWidget).set_xlimits(left, right)
            self.query_one(PlotWidget).set_ylimits(bottom, top)
            self.draw()

        def action_step(self):
            run.step()
            self.draw()

        def draw(self):
            self.query_one(Static).update(f"paused step {run.state.step}", layout=False)
            chart = self.query_one(PlotWidget)
            chart.clear()
            chart.scatter(*inputs[labels].T, marker="*", marker_style="orange1")
            chart.scatter(*inputs[~labels].T, marker="o", marker_style="blue")
            w0, w1, w2 = map(float, run.weights)
            if w2:
                chart.plot([left, right], [-(w0 + w1 * x) / w2 for x in (left, right)], hires_mode=HiResMode.HALFBLOCK)

    Plot().run()


def unpaced():
    """The app itself on Textual's own driver."""
    from textual.drivers.linux_driver import LinuxDriver

    from tui.commands import main
    from tui.terminal.base import TerminalApp

    TerminalApp._make_driver = LinuxDriver
    main(sys.argv[2:])


if __name__ == "__main__":
    {"empty": empty, "plot": plot, "unpaced": unpaced}[sys.argv[1]]()
