"""The pacer against a simulated link, on a simulated clock."""

from collections import deque

import pytest

from tui.terminal.pacing import BLIND_BYTES_PER_SECOND, Pacer

FRAME = 2000
TICK = 0.005


def animate(seconds, speed, answers=lambda now: True, stall=(0, 0), key_is_held=False):
    """When each frame was sent, and how long it took to show."""
    pacer, due, link_free_at, frames = Pacer(), deque(), 0.0, []
    for tick in range(int(seconds / TICK)):
        now = tick * TICK
        while due and due[0] <= now:
            due.popleft()
            pacer.answered(now)
        if key_is_held:
            pacer.key_pressed(now)
        if not pacer.wait(now):
            size = FRAME if tick else 0
            link_free_at = max(link_free_at, stall[1] if stall[0] <= now < stall[1] else now) + size / speed
            frames.append((now, link_free_at - now))
            if pacer.send(size, now) and answers(now):
                due.append(link_free_at + 0.05)
    return frames


def delays_after(start, frames):
    return [delay for sent_at, delay in frames if sent_at >= start]


@pytest.mark.parametrize("speed", [2_000, 8_000, 32_000, 10_000_000])
@pytest.mark.parametrize(("key_is_held", "frames_in_flight"), [(False, 1), (True, 2)])
def test_frames_do_not_queue_up_and_the_link_is_kept_in_use(speed, key_is_held, frames_in_flight):
    delays = delays_after(20, animate(60, speed, key_is_held=key_is_held))
    assert max(delays) <= frames_in_flight * FRAME / speed + TICK
    assert len(delays) >= 0.9 * 40 / (FRAME / speed + 0.05)


def test_a_terminal_that_never_answers_gets_a_steady_trickle():
    frames = animate(10, 32_000, answers=lambda now: False)
    assert len(frames) == pytest.approx(10 * BLIND_BYTES_PER_SECOND / FRAME, rel=0.1)
    assert max(delays_after(0, frames)) < 0.1


def test_lost_answers_cost_only_a_pause():
    frames = animate(20, 32_000, answers=lambda now: not 2 < now < 8)
    assert len([sent_at for sent_at, _ in frames if 2.5 < sent_at < 8]) >= 2
    assert len(delays_after(15, frames)) == pytest.approx(len(animate(5, 32_000)), abs=3)


def test_a_stalled_link_recovers_without_a_backlog():
    assert max(delays_after(68, animate(80, 32_000, stall=(2, 62)))) <= FRAME / 32_000 + TICK
