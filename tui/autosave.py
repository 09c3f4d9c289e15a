"""Keeping edited work on disk. Each piece of work has a file of its own, so two copies of the app never collide."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from perceptron_model.errors import LabError
from perceptron_model.files import disk, saved
from tui.workspace import Workspace

PIECES_KEPT = 100


def state_folder(purpose: str) -> Path:
    return user_state_path("perceptron-lab", appauthor=False) / purpose


def write_state(path: Path, text: str) -> None:
    try:
        state_folder("").mkdir(mode=0o700, parents=True, exist_ok=True)  # a shared server's other users stay out
        path.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise disk.failure("write", path.parent, error) from None
    disk.write_file(path, text, replace=True)


def kept_work() -> list[tuple[float, Path]]:
    """Each with the time of its last edit, the latest first."""
    found = []
    with suppress(OSError):
        for path in state_folder("work").glob("*.toml"):
            with suppress(OSError):  # another copy may have just cleared it away
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def name_of(path: Path) -> str:
    return path.stem.rpartition(".")[0] or path.stem


class Autosave:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.written, self.edited_at, self.failed = (0, 0), 0.0, False

    def is_behind(self, workspace: Workspace) -> bool:
        """Work that was never edited is not kept. Once it has been, so is the step at which it stopped."""
        if workspace.edits != self.written[0]:
            return True
        return workspace.edits > 0 and not workspace.running and workspace.run.state.step != self.written[1]

    def keep(self, workspace: Workspace) -> LabError | None:
        """Gives the reason when saving stops working, and not again at each later try."""
        if not self.is_behind(workspace):
            return None
        if workspace.edits != self.written[0]:
            self.edited_at = time.time()
        self.written = workspace.edits, workspace.run.state.step
        is_new, name = self.path is None, re.sub(r"[^\w.-]+", "-", workspace.problem.name).strip(".")[:40]
        self.path = self.path or state_folder("work") / f"{name or 'work'}.{os.urandom(6).hex()}.toml"
        try:
            write_state(self.path, saved.dumps(workspace.run))
        except LabError as error:
            known, self.failed = self.failed, True
            return None if known else LabError(f"Edits are not being kept: {error}. Press k to save them elsewhere.")
        self.failed = False
        with suppress(OSError):
            os.utime(self.path, (self.edited_at, self.edited_at))  # merely stepping does not make it the last edited
            for _, oldest in kept_work()[PIECES_KEPT:] if is_new else ():
                oldest.unlink()
        return None
