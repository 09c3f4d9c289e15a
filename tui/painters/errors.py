"""The error counts, and what the neuron makes of the input under the cursor."""

from perceptron_model.exact.decimals import show_point, show_within
from perceptron_model.exact.matrix import Flags
from perceptron_model.learners.interface import Errors
from perceptron_model.problems.points import Points
from tui.drawing.canvas import Canvas
from tui.painters.marks import INKS, MISTAKES, Marks
from tui.painters.scene import Scene
from tui.terminal.palette import Role

NAMES = ("false positives", "false negatives")
ONE_LINE = 40  # columns for both, by name


def error_rows(scene: Scene, width: int) -> int:
    is_one_line = scene.points.has_many_classes or (
        width >= ONE_LINE + 2 * (len(scene.points) > 9) and len(scene.points) < 100
    )
    counts = 2 if scene.problem.test else 1 if is_one_line else 2
    return counts + bool(scene.best or scene.keeps_others)


def paint_errors(canvas: Canvas, scene: Scene) -> None:
    test, rows = scene.problem.test, error_rows(scene, canvas.width) - bool(scene.best or scene.keeps_others)
    if test and scene.test_wrong is not None:
        for y, (name, points, wrong) in enumerate(
            (("train", scene.points, scene.wrong), ("test", test, scene.test_wrong))
        ):
            canvas.put(0, y, name, Role.FAINT)
            paint_counts(canvas.part(6, y, None, 1), points, wrong, with_total=True)
    elif rows == 1:
        paint_counts(canvas, scene.points, scene.wrong)
    else:
        for fires, count in enumerate(Errors.among(scene.wrong, scene.points.labels)):
            canvas.put(canvas.put(0, fires, canvas.glyphs.mistake[fires], INKS[fires]) + 1, fires, NAMES[fires])
            canvas.put_right(canvas.width, fires, str(count), Role.STRONG if count else Role.FAINT)
    if scene.best:
        line = scene.learner.as_line()
        which = "the best so far" if line and line.watches_each_update else "best after a pass"
        canvas.put(0, rows, f"{which}: {scene.best.errors:,} wrong", Role.FAINT)
    elif scene.keeps_others:
        own = scene.learner.error_count(scene.state.weights, scene.points)
        canvas.put(0, rows, f"the latest weights: {own:,} wrong", Role.FAINT)


def paint_counts(canvas: Canvas, points: Points, wrong: Flags, *, with_total: bool = False) -> int:
    """On one line. Gives the column after it."""
    count, x = int(wrong.sum()), 0
    if not points.has_many_classes:
        errors = Errors.among(wrong, points.labels)
        by_name = canvas.width >= ONE_LINE - 2 + len(f"{errors[0]}{errors[1]}") and not with_total
        for fires in (False, True):
            x = canvas.put(x, 0, canvas.glyphs.mistake[fires], INKS[fires])
            x = canvas.put(x + by_name, 0, (NAMES if by_name else MISTAKES)[fires])
            x = canvas.put(x + 1, 0, str(errors[fires]), Role.STRONG if errors[fires] else Role.FAINT) + 2
    if points.has_many_classes or (with_total and x + 20 <= canvas.width):
        x = canvas.put(canvas.put(x, 0, f"{count:,}", Role.STRONG), 0, f" of {len(points):,} wrong") + 1
        share = f"({count / max(len(points), 1):.1%})"
        x = canvas.put(x, 0, share * (x + len(share) <= canvas.width and len(points) >= 100), Role.FAINT) + 1
    return x


def paint_cursor(canvas: Canvas, scene: Scene) -> None:
    probe, point, marks = scene.probe, scene.cursor.point, Marks(scene.points, canvas.look)
    answer = scene.points.classes[probe.answer] if marks.many else "fires" if probe.answer else "quiet"
    answer, total = canvas.shortened(answer, 12), f"{scene.learner.total_name} {show_within(probe.total, 9)}, "
    name, room = show_point(scene.cursor.inputs[:20]), canvas.width - len(total) - len(answer) - 1
    name = name if len(name) <= room else "" if point is None else f"#{point + 1}"
    x = canvas.put(canvas.put(0, 0, "cursor " * (len(name) + 7 <= room), Role.FAINT), 0, name, Role.STRONG) + 1
    canvas.put(canvas.put(x, 0, total), 0, answer, marks.inks[probe.answer])
