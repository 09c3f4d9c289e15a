"""When the link can take another frame.

sshd accepts megabytes that the link will need minutes to carry, so a write that succeeds proves nothing. A question
to the terminal after each frame does: its answer means that the frame is on the screen.
"""

from collections import deque

QUESTION = "\x1b[6n"  # where is the cursor?
KEY_HURRY = 0.25  # seconds after a key in which a frame may follow one that is still on its way
BLIND_BYTES_PER_SECOND = 24_000  # the speed assumed of a terminal that has never answered
PATIENCE = 1.0  # seconds to wait for an answer, beyond what the link's delay and the frame's size explain
SLOWEST_BYTES_PER_SECOND = 4_000
LONGEST_DELAY = 5.0


class Pacer:
    """Keeps no clock of its own: every call is told the time."""

    def __init__(self) -> None:
        self._asked_at: deque[float] = deque(maxlen=1000)
        self._has_asked = False
        self.terminal_answers = False
        self._answered_since_last_frame = False
        self._delay = 0.0
        self._clear_at = 0.0  # when to take it that the last frame has arrived, failing an answer
        self._hurry_until = 0.0

    @property
    def oldest_question(self) -> float | None:
        return self._asked_at[0] if self._asked_at else None

    def wait(self, now: float, *, may_hurry: bool = True) -> float:
        """Seconds until the next frame may go, unless an answer comes first."""
        hurry = may_hurry and now < self._hurry_until
        if not self.terminal_answers:
            return max(0.0, self._clear_at - now - (KEY_HURRY if hurry else 0.0))
        return 0.0 if len(self._asked_at) < (2 if hurry else 1) else max(0.0, self._clear_at - now)

    def send(self, size: int, now: float) -> str:
        """Note a frame of this many bytes, and return what must follow it."""
        if not self.terminal_answers:
            self._clear_at = max(now, self._clear_at) + size / BLIND_BYTES_PER_SECOND
            if self._has_asked:
                return ""
        else:
            # A link that answers and then falls silent has lost the rest. One that is silent throughout may only
            # have stalled, so its answers are still counted on.
            if now >= self._clear_at and self._answered_since_last_frame:
                self._asked_at.clear()
            self._clear_at = now + PATIENCE + 2 * self._delay + size / SLOWEST_BYTES_PER_SECOND
        self._has_asked, self._answered_since_last_frame = True, False
        self._asked_at.append(now)
        return QUESTION

    def answered(self, now: float) -> None:
        if self._asked_at:
            self._delay = min(now - self._asked_at.popleft(), LONGEST_DELAY)
            self.terminal_answers = self._answered_since_last_frame = True

    def key_pressed(self, now: float) -> None:
        self._hurry_until = now + KEY_HURRY
