"""From the terminal's bytes to Textual's events."""

import codecs
import re

from textual import events
from textual._xterm_parser import XTermParser  # private: see test_textual_hooks.py
from textual.message import Message

ESCAPE = "\x1b"
FOCUS_REPORT = "\x1b[I"
# Old terminals report a click in three raw bytes, which can pass for keys once those outside UTF-8 are dropped.
OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
OF_INTEREST = (events.InputEvent, events.Paste, events.CursorPosition)


class InputReader:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        self._previous = ""

    def feed(self, data: bytes) -> list[Message]:
        messages: list[Message] = []
        for character in self._decoder.decode(OLD_MOUSE_REPORT.sub(b"", data)):
            # A slow link delivers Escape together with the next key, and Textual would read them as one key with
            # Alt held. A code that means nothing here keeps them apart.
            separator = FOCUS_REPORT if self._previous == ESCAPE and character not in "[O" else ""
            self._previous = character
            try:
                messages += self._parser.feed(separator + character)
            except (ValueError, ArithmeticError):  # line noise shaped like an escape code kills the parser
                self._parser = XTermParser()
        return [message for message in messages if isinstance(message, OF_INTEREST)]

    def after_silence(self) -> list[Message]:
        """Only silence tells the Escape key from the start of an escape code."""
        return list(self._parser.tick())
