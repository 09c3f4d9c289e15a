"""From the terminal's bytes to Textual's events."""

import codecs

from textual._xterm_parser import XTermParser  # private: see test_textual_hooks.py
from textual.message import Message


class InputReader:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()

    def feed(self, data: bytes) -> list[Message]:
        messages: list[Message] = []
        for character in self._decoder.decode(data):
            try:
                messages += self._parser.feed(character)
            except (ValueError, ArithmeticError):  # line noise shaped like an escape code kills the parser
                self._parser = XTermParser()
        return messages

    def after_silence(self) -> list[Message]:
        """Only silence tells the Escape key from the start of an escape code."""
        return list(self._parser.tick())
