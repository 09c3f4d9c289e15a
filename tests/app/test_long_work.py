"""Slow work shows its progress, can be cancelled, and keeps the keys in order."""

import threading
from pathlib import Path

import pytest

from perceptron_model import reports
from perceptron_model.files import disk
from tests.app.screens import finish_jobs, lab_after
from tui import dispatch, inquiries


@pytest.fixture
def held(monkeypatch):
    """Make a function wait until the test lets it go."""
    release = threading.Event()

    def hold(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *arguments: release.wait(30) and function(*arguments))
        return release

    yield hold
    release.set()


async def test_keys_typed_during_an_export_wait_their_turn(opened, held):
    release = held(reports, "render")
    async with opened() as user:
        user.waits_for_jobs = False
        await user.press("s", "e", "enter", "ss")
        await user.until("Writing textbook-trace.md")
        assert all(words in user.words for words in ("Esc cancels", "step 1"))
        release.set()
        await user.until("step 3")
        assert "step 2" not in Path("textbook-trace.md").read_text()


async def test_escape_cancels_an_export_and_nothing_is_written(opened, held):
    release = held(reports, "render")
    async with opened() as user:
        user.waits_for_jobs = False
        await user.press("e", "enter", "t")
        job = user.lab.job
        await user.press("escape", "s")
        assert ("step 1" in user.words, user.lab.workspace.edits) == (True, 0)
        release.set()
        assert job.is_done(30)
        assert not Path("textbook-trace.md").exists()


async def test_escape_cancels_opening_a_file(opened, held):
    Path("big.csv").write_text("a,y\n1,0\n2,1\n")
    held(disk, "read_file")
    async with opened() as user:
        user.waits_for_jobs = False
        await user.press("f", "big", "enter")
        await user.until("Reading big.csv")
        await user.press("escape")
        assert all(words in user.words for words in ("Cancelled", "textbook"))


def test_a_verdict_that_an_edit_cut_short_is_looked_for_again_after_undo(held):
    release, lab = held(inquiries, "examined"), lab_after("random-line-2000")
    for key in "vtuv":
        dispatch.press(lab, key)
    release.set()
    finish_jobs(lab)
    assert lab.workspace.inquiries.findings(lab.workspace.run).verdict.separable


@pytest.mark.parametrize(("module", "name", "keys"), [(reports, "render", ("e",)), (disk, "read_file", ("f", "big"))])
async def test_running_out_of_memory_is_a_message(opened, monkeypatch, module, name, keys):
    def too_much(*_):
        raise MemoryError

    Path("big.csv").write_text("a,y\n1,0\n2,1\n")
    monkeypatch.setattr(module, name, too_much)
    async with opened() as user:
        await user.press("s", *keys, "enter")
        assert "not enough memory" in user.words
        assert user.weights == [-2.78, 0.88, 0.78]


async def test_a_field_is_edited_by_words(opened):
    async with opened() as user:
        await user.press("w", "1, 22, 3", "alt+left", "alt+backspace", "5, ", "shift+tab", "enter")
        assert user.weights == [1, 5, 3]
