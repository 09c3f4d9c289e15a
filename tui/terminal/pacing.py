"""When the link can take another frame.

sshd accepts megabytes that the link will need minutes to carry, so a write that succeeds proves nothing. A question
to the terminal after each frame does: its answer means that the frame is on the screen.
"""

from collections import deque

QUESTION = "\x1b[6n"  # where is the cursor?
KEY_HURRY = 0.25  # seconds after a key in which a frame may follow one that is still on its way
BLIND_BYTES_PER_SECOND = 24_000  # the speed assumed of a link that has never answered
# An answer is overdue after a silence longer than the worst link would need.
LONGEST_ROUND_TRIP = 1.0
FEWEST_BYTES_PER_SECOND = 2_000


class Pacer:
    """Keeps no clock of its own: every call is told the time."""

    def __init__(self, *, asks: bool = True) -> None:
        self._asks = asks
        self.terminal_answers = False
        self._unanswered: deque[int] = deque(maxlen=1000)  # the sizes of the frames
        self._quiet_since = 0.0
        self._answer_came_last = False
        self._blind_until = 0.0
        self._hurry_until = 0.0

    def wait(self, now: float, *, may_hurry: bool = True) -> float:
        """Seconds until the next frame may go, unless an answer comes first."""
        hurry = may_hurry and now < self._hurry_until
        if not self.terminal_answers:
            return max(0.0, self._blind_until - now - (KEY_HURRY if hurry else 0.0))
        return 0.0 if len(self._unanswered) < (2 if hurry else 1) else self._until_overdue(now)

    def expects_answer(self, now: float) -> bool:
        return self._until_overdue(now) > 0

    def send(self, size: int, now: float) -> str:
        """Note a frame of this many bytes, and return what must follow it."""
        if not self.terminal_answers:
            self._blind_until = max(now, self._blind_until) + size / BLIND_BYTES_PER_SECOND
            if self._unanswered or not self._asks:
                return ""
        # A link that answers and then falls silent has lost the rest. One that has been silent since the last frame
        # may only have stalled, so its answers are still counted on.
        if self._answer_came_last and not self.expects_answer(now):
            self._unanswered.clear()
        self._unanswered.append(size)
        self._quiet_since, self._answer_came_last = now, False
        return QUESTION

    def answered(self, now: float) -> None:
        if self._unanswered:
            self._unanswered.popleft()
            self._quiet_since = now
            self.terminal_answers = self._answer_came_last = True

    def key_pressed(self, now: float) -> None:
        self._hurry_until = now + KEY_HURRY

    def _until_overdue(self, now: float) -> float:
        if not self._unanswered:
            return 0.0
        return max(0.0, self._quiet_since + LONGEST_ROUND_TRIP + self._unanswered[0] / FEWEST_BYTES_PER_SECOND - now)
