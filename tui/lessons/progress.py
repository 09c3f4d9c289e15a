"""How far each lesson has got. Each has a small file of its own, so two copies of the app never collide."""

from tui.autosave import state_folder, write_state
from tui.lessons.lesson import Lesson


def pages_done(lesson: Lesson) -> int:
    try:
        return max(0, int((state_folder("lessons") / lesson.name).read_bytes()))
    except (OSError, ValueError):
        return 0


def is_finished(lesson: Lesson) -> bool:
    return pages_done(lesson) >= len(lesson.pages)


def record(lesson: Lesson, pages: int) -> None:
    if pages > pages_done(lesson):
        write_state(state_folder("lessons") / lesson.name, f"{pages}\n")


def describe(lesson: Lesson) -> str:
    done = pages_done(lesson)
    return "done" if is_finished(lesson) else f"{done} of {len(lesson.pages)} pages done" if done else ""
