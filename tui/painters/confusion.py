"""How many points of each class get each answer."""

from tui.drawing.canvas import Canvas
from tui.drawing.prose import width_of
from tui.painters.marks import Marks
from tui.painters.scene import Scene
from tui.terminal.palette import Role

WIDEST_COLUMN = 11


def paint_confusion(canvas: Canvas, scene: Scene) -> None:
    points, marks = scene.problem.test or scene.points, Marks(scene.points, canvas.look)
    count, table = len(points.classes), scene.learner.confusion(scene.answering, points)
    x = canvas.put(0, 0, "confusion", Role.STRONG)
    canvas.put(x, 0, f" of the {'test' if scene.problem.test else 'training'} points", Role.FAINT)
    least = len(str(table.max())) + 1
    left = max(2, min(2 + max(map(width_of, points.classes)), 14, canvas.width - count * least))
    pitch, gap = min((canvas.width - left) // count, WIDEST_COLUMN), 2 if canvas.height >= 2 * count + 5 else 1
    top = 1 + (canvas.height > count + 3)
    canvas.put(0, top, f"{canvas.glyphs.arrows[1]}true class  {canvas.glyphs.arrows[3]}answer", Role.FAINT)
    for row, name in enumerate(points.classes):
        shape, y = marks.shapes[row], top + 1 + gap * (row + 1)
        named = shape if shape == name else f"{shape} {name}"
        canvas.put_right(
            left + pitch * (row + 1), top + 1, named if width_of(named) < pitch else shape, marks.inks[row]
        )
        canvas.put(0, y, canvas.shortened(named, left), marks.inks[row])
        for column, number in enumerate(table[row].tolist()):
            colours = (
                (Role.RULE, None)
                if not number
                else (Role.TEXT, None)
                if row == column
                else (Role.ON_MISTAKE, Role.MISTAKE)
            )
            canvas.put_right(left + pitch * (column + 1), y, str(number or canvas.glyphs.dot), *colours)
