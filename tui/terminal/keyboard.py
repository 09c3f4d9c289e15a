"""From the terminal's bytes to events, handed to the app in the order in which they were typed."""

import asyncio
import codecs
from collections import deque
from collections.abc import Callable

from textual import events
from textual._xterm_parser import XTermParser  # private: see test_textual_hooks.py
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump
from textual.widget import Widget

LONGEST_WAIT = 1.0  # seconds for which a busy widget can hold up the next key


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


class Typeahead:
    """Holds each key back until the one before it has been handled.

    Over a slow link several keys arrive at once. Textual would route them all before acting on the first, so text meant
    for the dialog that the first key opens would go to the screen beneath it, as commands.
    """

    def __init__(self, app: App[None], deliver: Callable[[Message], None]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[Message] = deque()
        self._task: asyncio.Task[None] | None = None

    def add(self, message: Message) -> None:
        self._waiting.append(message)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._deliver_all())

    def stop(self) -> None:
        self._waiting.clear()
        if self._task is not None:
            self._task.cancel()

    async def _deliver_all(self) -> None:
        while self._waiting:
            message = self._waiting.popleft()
            self._deliver(message)
            if isinstance(message, events.Key | events.MouseUp) and not self._is_repeated(message):
                await self._until_handled()

    def _is_repeated(self, message: Message) -> bool:
        """The repeats of a held key go together, so that they cannot pile up."""
        following = self._waiting[0] if self._waiting else None
        return isinstance(message, events.Key) and isinstance(following, events.Key) and following.key == message.key

    async def _until_handled(self) -> None:
        """Follow the key's own path, from the app to the focus and back, until the focus stops moving."""
        app, followed = self._app, None
        await _reach_end_of_queue(app)
        while app.screen_stack and (target := app.focused or app.screen) is not followed:
            followed = target
            for node in target.ancestors_with_self:
                await _reach_end_of_queue(node)


async def _reach_end_of_queue(node: MessagePump) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(reached.set_result, None):
        # The node's task ends instead if the key closed its dialog.
        ends = [reached, node.task] if isinstance(node, Widget) and node.is_running else [reached]
        await asyncio.wait(ends, timeout=LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED)
