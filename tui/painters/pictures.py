"""When the inputs are pixels: the weights as pictures, a picture from the data, and a pad to draw on."""

import math
from typing import NamedTuple

import numpy as np

from perceptron_model.exact.decimals import ZERO, Number, Numbers, as_decimal, show_within
from perceptron_model.exact.matrix import Floats
from tui.actions import editing
from tui.drawing.canvas import Canvas, Click
from tui.drawing.frame import TALLNESS
from tui.drawing.images import paint_image
from tui.painters.marks import Marks
from tui.painters.scene import Scene
from tui.terminal.palette import GLOWING, GREYS, SIGNED, Role

GREY_STEPS, GREY_LETTERS = np.array([0.1, 0.3, 0.55, 0.8]), ".:+#@"
SIGNED_STEPS, SIGNED_LETTERS = np.array([-0.62, -0.33, -0.1, 0.1, 0.3, 0.52, 0.78]), "=-- .+#@"
GLOWING_STEPS, GLOWING_LETTERS = np.array([-1.1, -0.4, 0.1, 0.3, 0.55, 0.9, 1.4]), ".    +#@"
NUMBERED_PIXEL, SUM_WIDTH = 5, 7  # columns


class Subject(NamedTuple):
    """The picture whose sums are on show."""

    title: str
    pixels: Numbers
    label: int | None


def example(scene: Scene) -> Subject | None:
    test, index = scene.problem.test, scene.sight.test_shown
    if test and index is not None:
        return Subject(f"test #{index + 1}", test.inputs.row(index), int(test.labels[index]))
    is_presented = scene.presented is not None and not scene.run.finished and not scene.sight.picked
    index = scene.presented if is_presented else scene.cursor.point
    return (
        None
        if index is None
        else Subject(f"#{index + 1}", scene.points.inputs.row(index), int(scene.points.labels[index]))
    )


def drawing(scene: Scene) -> Subject:
    ink, pad = as_decimal(float(f"{scene.points.inputs.size:.6g}") or 1.0), scene.workspace.desk.pad
    return Subject("yours", tuple(ink if index in pad else ZERO for index in range(len(scene.points.names))), None)


def size_within(scene: Scene, width: int, height: int, *, crisp: bool = False) -> tuple[int, int]:
    """The most columns and rows that keep the picture's shape. Each pixel gets whole cells, if that loses little."""
    assert scene.problem.picture
    across, down = scene.problem.picture
    zoom = min(width / across, height * TALLNESS / down)
    whole = zoom // TALLNESS * TALLNESS
    zoom = whole if whole and (crisp or whole > 0.75 * zoom) else zoom
    return max(1, round(across * zoom)), max(1, min(height, round(down * zoom / TALLNESS)))


def as_image(scene: Scene, values: Floats) -> Floats:
    assert scene.problem.picture
    return values[: len(scene.points.names)].reshape(scene.problem.picture[::-1])


def paint_weight_pictures(canvas: Canvas, scene: Scene) -> None:
    """One for each row of weights on the pixels, with its sum for the picture on show."""
    learner, marks = scene.learner, Marks(scene.points, canvas.look)
    groups = learner.groups[: len(learner.hidden_names) or None]
    subject = drawing(scene) if scene.sight.at_pad else example(scene)
    probe = learner.probe(scene.answering, subject.pixels) if subject and marks.many else None

    changes = changed_rows(scene)

    def room(columns: int) -> tuple[int, int]:
        return size_within(
            scene,
            max((canvas.width + 1) // columns - 1, 1),
            max(canvas.height // math.ceil(len(groups) / columns) - 1, 1),
        )

    columns = max(range(1, len(groups) + 1), key=lambda columns: (room(columns), -columns))
    (width, height), pitch = room(columns), (canvas.width + 1) // columns
    rows = scene.answering.floats[: len(groups) * (len(learner.feature_names) + 1)].reshape(len(groups), -1)[:, 1:]
    for place, (group, weights) in enumerate(zip(groups, rows, strict=True)):
        frame = canvas.part(place % columns * pitch, place // columns * (height + 1), width, height + 1)
        image = as_image(scene, weights)
        if len(groups) > 1:
            spread = float(np.sqrt(np.square(image).mean())) or 1.0
            paint_image(frame.part(0, 1), image / spread, GLOWING_STEPS, GLOWING, GLOWING_LETTERS, smooth=True)
        else:
            paint_image(frame.part(0, 1), image / (np.abs(image).max() or 1), SIGNED_STEPS, SIGNED, SIGNED_LETTERS)
        if place in changes and height > 2:
            frame.put(0, height, canvas.shortened(changes[place], width), Role.ON_HIGHLIGHT, Role.HIGHLIGHT)
        if not canvas.look.coloured and place % columns:
            for y in range(height + 1):
                canvas.put(frame.left - canvas.left - 1, frame.top - canvas.top + y, canvas.glyphs.upright, Role.RULE)
        if probe:
            paint_sum(
                frame.part(0, 0, None, 1),
                group.name,
                probe.sums[place],
                place == probe.answer,
                subject is not None and subject.label == place,
            )
        elif group.name:
            frame.put(0, 0, group.name, Role.STRONG)
        else:
            paint_signs(frame, scene, image)


def changed_rows(scene: Scene) -> dict[int, str]:
    """The picture that was just presented is added to one row and taken from another."""
    step = scene.record
    if not (step and step.mistakes and step.answer is not None and step.point is not None) or scene.is_rushing:
        return {}
    return {int(scene.points.labels[step.point]): f"+ #{step.point + 1}", step.answer: f"- #{step.point + 1}"}


def paint_caption(canvas: Canvas, scene: Scene) -> None:
    subject = drawing(scene) if scene.sight.at_pad else example(scene)
    sums = f", and its sum now for {subject.title}" if subject and scene.points.has_many_classes else ""
    whose = "class" if scene.points.has_many_classes else "neuron"
    kept = f"{scene.problem.settings.keep} " * scene.keeps_others
    canvas.put(0, 0, f"Each {whose}'s {kept}weights{sums}." * (not scene.sight.beside), Role.FAINT)


def paint_sum(canvas: Canvas, name: str, total: Number, wins: bool, is_right: bool) -> None:
    canvas.fill(Role.HIGHLIGHT if wins else Role.BAR)
    x = canvas.put(0, 0, canvas.shortened(name, max(canvas.width // 2, 1)), Role.ON_HIGHLIGHT if wins else Role.STRONG)
    x = canvas.put(x, 0, canvas.glyphs.done * is_right, Role.ON_HIGHLIGHT if wins else Role.GOOD)
    room = canvas.width - x - 1
    texts = [f"{total:.0f}"] * (abs(float(total)) >= 10) + [show_within(total, min(room, SUM_WIDTH))]
    text = next((text for text in texts if len(text) <= room), "")
    canvas.put_right(canvas.width, 0, text, Role.ON_HIGHLIGHT if wins else Role.TEXT)


def paint_signs(frame: Canvas, scene: Scene, image: Floats) -> None:
    """For one neuron: what the colours mean and, where there is room, each weight on its pixel."""
    quiet, firing = (frame.shortened(name, frame.width // 2 - 7) for name in scene.points.classes)
    frame.put(0, 0, f"+ for {firing}", Role.FIRING)
    frame.put_right(frame.width, 0, f"- for {quiet}", Role.QUIET)
    wide, tall = frame.width // image.shape[1], (frame.height - 1) // len(image)
    if wide >= NUMBERED_PIXEL - 1 and frame.width % image.shape[1] == 0:
        for (row, column), weight in np.ndenumerate(image):
            text, is_bright = f"{weight:.2g}" if weight else "", weight > SIGNED_STEPS[-2] * np.abs(image).max()
            frame.put_centred(
                column * wide + wide // 2,
                1 + row * tall + (tall - 1) // 2,
                text * (len(text) <= wide),
                Role.HATCH if is_bright else Role.ON_REGION,
            )


def paint_subject(canvas: Canvas, scene: Scene, subject: Subject, is_on_show: bool) -> Canvas:
    """A title, the picture, and what it reads as. Gives the picture's own cells."""
    width, height = size_within(scene, canvas.width, canvas.height - 1, crisp=True)
    if height + 2 > canvas.height and size_within(scene, canvas.width, canvas.height - 2, crisp=True)[0] > 0.8 * width:
        width, height = size_within(scene, canvas.width, canvas.height - 2, crisp=True)
    picture, classes, middle = (
        canvas.part((canvas.width - width) // 2, 1, width, height),
        scene.points.classes,
        canvas.width // 2,
    )
    image = as_image(scene, np.array(subject.pixels, dtype=float))
    paint_image(picture, image / (scene.points.inputs.size or 1), GREY_STEPS, GREYS, GREY_LETTERS)
    answer = scene.learner.probe(scene.answering, subject.pixels).answer
    title = subject.title if subject.label is None else f"{subject.title} is {classes[subject.label]}"
    said, colours = (
        f"reads as {classes[answer]}",
        (Role.GOOD, None) if subject.label in (None, answer) else (Role.ON_MISTAKE, Role.MISTAKE),
    )
    is_blank = subject.label is None and not scene.workspace.desk.pad
    if height + 2 <= canvas.height:
        canvas.put_centred(middle, 0, canvas.shortened(title, canvas.width), Role.STRONG if is_on_show else Role.FAINT)
        canvas.put_centred(
            middle,
            height + 1,
            *(("t inks a pixel", Role.FAINT, None) if is_blank else (canvas.shortened(said, canvas.width), *colours)),
        )
    else:
        both = title if is_blank else f"{subject.title if subject.label is None else classes[subject.label]} {said}"
        canvas.put_centred(middle, 0, canvas.shortened(both, canvas.width), *colours)
    return picture


def paint_example(canvas: Canvas, scene: Scene) -> None:
    if subject := example(scene):
        paint_subject(canvas, scene, subject, not scene.sight.at_pad).acts_as_key("tab")


def paint_pad(canvas: Canvas, scene: Scene) -> None:
    assert scene.problem.picture
    workspace, (across, down), brush = scene.workspace, scene.problem.picture, editing.brush_of(scene.problem.picture)
    pad = paint_subject(canvas, scene, drawing(scene), scene.sight.at_pad)
    row, column = divmod(scene.sight.pad_cursor, across)
    wide, is_inked = max(1, pad.width * brush // across), scene.sight.pad_cursor in workspace.desk.pad
    cursor = "+" if wide == 1 else f"[{' ' * (wide - 2)}]"
    y = int((row + brush / 2 - 0.01) * pad.height / down)
    pad.put(column * pad.width // across, y, cursor, Role.ON_HIGHLIGHT if is_inked else Role.KEY, GREYS[-is_inked])

    def clicked(click: Click) -> str | None:
        x, y = min(click.x * across // pad.width, across - brush), min(click.y * down // pad.height, down - brush)
        if click.button == "drag":
            editing.ink_up_to(workspace, x, y)
        scene.sight.pad_cursor = y * across + x
        if click.button == "left":
            editing.ink(workspace, scene.sight.pad_cursor not in workspace.desk.pad, "drawing")
        return "x" if click.button == "right" else None

    pad.on_click(clicked)
