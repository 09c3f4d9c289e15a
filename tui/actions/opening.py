"""Opening a built-in problem, earlier work or a file."""

import os
import re
import time
from functools import partial
from pathlib import Path

from perceptron_model.errors import LabError
from perceptron_model.files import disk
from perceptron_model.problems.problem import MAX_GRID, Problem
from perceptron_model.runs.run import Run
from perceptron_model.sources import catalogue, opening, reading
from perceptron_model.tables.choices import Choices
from perceptron_model.text import quoted
from tui.autosave import EXERCISES, OWN_WORK, kept_work, name_of
from tui.dialogs.chooser import Chooser, Option
from tui.dialogs.dialog import Dialog
from tui.dialogs.prompt import Prompt
from tui.drawing.canvas import Canvas
from tui.jobs import Stopped
from tui.lab import Lab
from tui.workspace import Workspace

GRID_SIZE = re.compile(r"([0-9]{1,9})(?:(?:\s*(?:[x×*,]|by)\s*|\s+)([0-9]{1,9}))?")
RECENT = 3  # pieces of the user's own, near the top of the list
FILES_LISTED = 5_000


def open_problem(lab: Lab, problem: Problem) -> None:
    lab.open(Workspace(Run.of(problem)))


def open_builtin(lab: Lab, name: str) -> None:
    def sized(text: str) -> None:
        if not (size := GRID_SIZE.fullmatch(text.strip().lower())):
            raise LabError(f"{quoted(text)} is not a size. Type one like 12x9.")
        open_problem(lab, catalogue.empty_grid(int(size[1]), int(size[2] or size[1])))

    if name == "empty":
        lab.dialog = Prompt(f"How many cells across and up? Up to {MAX_GRID}x{MAX_GRID}.", sized, "6x6")
    else:
        open_problem(lab, catalogue.load(name))


def pick_problem(lab: Lab) -> None:
    def folded(name: str, title: str, options: list[Option]) -> list[Option]:
        """One line that opens them, though typing still finds each."""
        opener = Option(
            name,
            title,
            partial(setattr, lab, "dialog", Chooser(title.capitalize(), [o._replace(group="") for o in options])),
            "More",
        )
        return [opener, *(option._replace(folded=True) for option in options)] if options else []

    def typed(text: str) -> Option | None:
        is_sized = catalogue.has(text) and text.lower() not in catalogue.NAMES
        return Option(text, "", partial(open_builtin, lab, text)) if is_sized else None

    built_in = [
        Option(name, about, partial(open_builtin, lab, name), group) for name, about, group in catalogue.entries()
    ]
    first = [option for option in built_in if option.group == built_in[0].group]
    gates = [option for option in built_in if option.group == catalogue.MINOR_GATES]
    own = kept_options(lab, OWN_WORK)
    options = [
        *first,
        Option("a file...", "a table of your own data, or saved work", partial(pick_file, lab), "Your own"),
    ]
    options += [*own[:RECENT], *(option for option in built_in if option not in first + gates)]
    options += folded("more gates...", "the other two-input gates", gates) + folded(
        "older work...", "all the work that was kept", own[RECENT:]
    )
    options += folded("from lessons...", "what you edited in lessons", kept_options(lab, EXERCISES))
    lab.dialog = Chooser("Problems", options, typed, at=lab.workspace.problem.name)


def kept_options(lab: Lab, purpose: str) -> list[Option]:
    pieces = (
        (time.strftime("as you edited it on %d %b at %H:%M", time.localtime(edited)), path)
        for edited, path in kept_work(purpose)
    )
    return [
        Option(f"kept: {name_of(path)}"[:17], about, partial(open_file, lab, path), "Your own")
        for about, path in pieces
    ]


def pick_file(lab: Lab, folder: Path = Path()) -> None:
    def option(name: str, path: Path) -> Option:
        if os.path.isdir(path):
            return Option(name.removesuffix("/") + "/", "", partial(pick_file, lab, path))
        return Option(name, "", partial(open_file, lab, path))

    def typed(text: str) -> Option | None:
        path = folder / os.path.expanduser(text)
        return option(text, path) if os.path.exists(path) else None

    try:
        folder = folder.resolve()
        names = sorted((name for name in os.listdir(folder) if not name.startswith(".")), key=str.casefold)
    except OSError as error:
        raise disk.failure("read", folder, error) from None
    options = sorted((option(name, folder / name) for name in names[:FILES_LISTED]), key=lambda o: o.name.endswith("/"))
    lab.dialog = Chooser(f"Open a file, or type a path: {folder}", [*options, option("..", folder.parent)], typed)


def open_file(lab: Lab, path: Path) -> None:
    if os.path.exists(path) and not os.path.isfile(path):  # reading a pipe or a device might never end
        raise LabError(f"{quoted(path.name)} is not an ordinary file")

    def read(_: Stopped) -> Workspace | Dialog:
        content = disk.read_file(path)
        if reading.is_saved_work(content, path.name):
            return Workspace(*reading.open_saved(content, path.name))
        return Preview(lab, content, path.name, opening.NO_CHOICES, opening.NO_CHANGES)

    def show(opened: Workspace | Dialog) -> None:
        if isinstance(opened, Workspace):
            lab.open(opened, opened_from=path)
        else:
            lab.dialog = opened

    # The piece that is open may be the one asked for, so it is brought up to date first.
    lab.keep_work(lambda _: lab.work(f"Reading {path.name}", read, show))


class Preview(Dialog):
    """The importer, with each key taken in the background, since any may have a large table read again."""

    def __init__(self, lab: Lab, content: bytes, name: str, choices: Choices, changes: opening.Changes) -> None:
        from tui.dialogs.importer import Importer  # not needed for the first screen

        self.lab, self.name = lab, name
        self.accepted: Workspace | None = None
        self.importer = Importer(reading.table_in(content, choices, name), self._accept, choices, changes)
        self.keys = self.importer.keys

    def _accept(self, problem: Problem) -> None:
        self.accepted = Workspace(Run.of(problem))

    def press(self, key: str) -> None:
        self.lab.work(f"Reading {self.name}", lambda _: self.importer.press(key), self._taken)

    def paste(self, text: str) -> None:
        self.lab.work(f"Reading {self.name}", lambda _: self.importer.paste(text), self._taken)

    def _taken(self, _: None) -> None:
        self.closed = self.importer.closed
        if self.accepted and self.closed:
            self.lab.open(self.accepted)

    def paint(self, canvas: Canvas) -> None:
        if not self.lab.job:  # the other thread is changing it
            self.importer.paint(canvas)
