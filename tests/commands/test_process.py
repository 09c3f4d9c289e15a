"""What only a real process shows: its imports, its pipes, its encodings and its terminal."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def start(line, python=(), env=None, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [sys.executable, *python, "-m", "tui", *line.split()]
    return subprocess.Popen(command, cwd=ROOT, env=os.environ | (env or {}), **streams)


@pytest.mark.parametrize("line", ["train xor", "fire --weights 1,2 3", "list", "--help"])
def test_headless_commands_never_load_the_screen_libraries(line):
    process = start(line, ["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in process.communicate()[1].decode().splitlines()}
    assert process.returncode == 0
    assert "click" in imported
    assert not imported & {"textual", "rich"}


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_early_ends_it_quietly(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("train textbook", env={"PYTHONUNBUFFERED": unbuffered}, stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 0)


@pytest.mark.parametrize(("encoding", "times", "name"), [("ascii", "x", "Zoe?"), ("latin-1", "×", "Zoë?")])
def test_a_narrow_encoding_gets_plain_characters(encoding, times, name):
    process = start("train - --tie fire", env={"PYTHONIOENCODING": encoding}, stdin=subprocess.PIPE)
    output, errors = process.communicate("Zoë中,y,class\n1,2,0\n3,1,1\n".encode())
    assert (process.returncode, errors) == (0, b"")
    for text in (f"1 {times} point", "sum >= 0", name):
        assert text in output.decode(encoding)


def test_long_work_shows_progress_on_a_terminal_and_ctrl_c_gives_the_result():
    screen, terminal = pty.openpty()
    with start("train overlap --shuffle --max-passes 200000", stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"of 200,000" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        output = process.communicate()[0].decode()
    os.close(screen)
    assert process.returncode == 130
    assert "Not finished after" in output
    assert "\r" not in output
