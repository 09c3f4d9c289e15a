"""Everything that a key can change: the work, the dialog over it, the lesson beside it and the theme."""

from perceptron_model.single import SingleNeuron
from perceptron_model.training import Run
from tui.autosave import Autosave
from tui.lessons.player import Player
from tui.prose import Message, keyed
from tui.screens.dialog import Dialog
from tui.terminal.palette import Role
from tui.workspace import Workspace


class Lab:
    def __init__(self, run: Run) -> None:
        self.workspace = Workspace(run)
        self.autosave = Autosave()
        self.dialog: Dialog | None = None
        self.player: Player | None = None
        self.notice: Message | None = None  # stays until the next key
        self.predicting = self.light = self.quitting = False

    def open(self, run: Run, player: Player | None = None) -> None:
        self.save_edits()
        self.workspace, self.autosave = Workspace(run), Autosave()
        self.player, self.predicting = player, False

    def tell(self, text: str) -> None:
        """One of our own sentences, with `keys` in it."""
        self.notice = Message(keyed(text))

    def warn(self, error: Exception) -> None:
        self.notice = Message(str(error), Role.ALERT)

    def save_edits(self) -> None:
        """What is done in a lesson is an exercise, and must not take the place of the user's own work."""
        if not self.player and (failure := self.autosave.keep(self.workspace)):
            self.warn(failure)

    @property
    def asking(self) -> bool:
        return self.predicting or bool(self.player and self.player.page.question and not self.player.done)

    @property
    def next_point(self) -> int | None:
        """The point that a prediction is being asked about."""
        run = self.workspace.run
        if self.predicting and self.dialog and isinstance(run.learner, SingleNeuron) and run.learner.online:
            return None if run.finished else int(run.learner.order(run.state)[run.state.position])
        return None
