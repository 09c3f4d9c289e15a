"""Waiting on a program in a pseudo-terminal. The limits are generous, so that a busy machine only slows a test."""

import termios
import time

PATIENCE = 30


def wait_until(terminal, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, terminal.text
        terminal.wait(0.01)


def see(terminal, pattern):
    assert terminal.wait_for(pattern, PATIENCE) is not None, terminal.text


def exit_status(terminal):
    wait_until(terminal, lambda: terminal.process.poll() is not None)
    terminal.wait(0.02)
    return terminal.process.returncode


def is_restored(terminal):
    """Typing is back to normal, and each mode was last set as a shell expects it."""
    output = terminal.received
    switched_off = all(
        output.rfind(b"?%dl" % mode) >= output.rfind(b"?%dh" % mode) for mode in (1049, 1000, 1002, 2004)
    )
    switched_on = all(output.rfind(b"?%dh" % mode) >= output.rfind(b"?%dl" % mode) for mode in (7, 25))
    line_mode = termios.tcgetattr(terminal.slave)[3] & termios.ICANON
    return bool(switched_off and switched_on and line_mode and terminal.echoes)
