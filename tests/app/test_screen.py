"""What holds on every screen, at any size and on any terminal."""

import copy
import random
import re
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_model.errors import LabError
from perceptron_model.sources import catalogue
from perceptron_model.sources.opening import open_source
from tests.app.screens import finish_jobs, lab_after, painted, press, text_of
from tests.app.user import STATUS_WORDS
from tui import dispatch, keys
from tui.drawing.canvas import Canvas, Click
from tui.lab import Lab
from tui.painters.grid import GridPlane
from tui.painters.plane import paint_plane
from tui.painters.scene import Scene
from tui.terminal.capabilities import Capabilities
from tui.terminal.glyphs import Look
from tui.terminal.palette import DEPTHS, TWO_REGIONS, Role, colour_of

TERMINALS = [Capabilities(*pair) for pair in product(("true", "256", "16", "none"), ("unicode", "console", "ascii"))]
SIZES = [(80, 24), (60, 18), (61, 21), (79, 23), (100, 30), (120, 40), (160, 19), (60, 70), (200, 60), (59, 17), (1, 1)]
# Saving and exporting write files, and quitting ends the test.
SAFE_KEYS = [key for key in keys.KEYS if key not in "qkef"] + [*"0579.,", "enter", "escape", "backspace", "escape"]


@pytest.mark.parametrize("name", catalogue.NAMES)
def test_the_status_word_stands_once_and_the_keys_to_leave_are_shown(name):
    lab = Lab(open_source(name))
    for steps in (0, 1, 3, 2000):
        lab.workspace.advance(steps)
        for size in ((80, 24), (60, 18)):
            text = text_of(painted(lab, size))
            assert len(STATUS_WORDS.findall(text)) == 1
            assert f"step {lab.workspace.run.state.step}" in text.splitlines()[0]
            assert "? help  q quit" in text


@pytest.mark.parametrize("seed", range(16))
def test_no_sequence_of_keys_clicks_and_sizes_breaks_the_screen(seed):
    wander(seed, 150)


async def test_random_keys_and_resizes_leave_the_app_running(opened):
    chance = random.Random(1)
    async with opened("xor") as user:
        for _ in range(12):
            await user.pilot.resize_terminal(*chance.choice(SIZES))
            await user.press(
                *chance.choices([key for key in SAFE_KEYS if len(key) == 1 or key == "space"], k=6), "escape"
            )
        await user.pilot.resize_terminal(59, 24)
        assert "too small" in user.words
        await user.pilot.resize_terminal(60, 18)
        await user.press("escape", "p", "textbook", "enter", "s")
        assert all(text in user.words for text in ("-2.78", "▼FP", "step 1"))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.integers(-6, 6), min_size=3, max_size=3),
    st.sampled_from(["off", "fire", "mistake"]),
    st.sampled_from(TERMINALS),
    st.sampled_from([(48, 13), (24, 9), (90, 40), (36, 19)]),
)
def test_each_cell_shows_the_exact_prediction_even_on_the_line(tenths, tie, terminal, size):
    lab = lab_after("empty-7x7", weights=",".join(str(Decimal(tenth) / 10) for tenth in tenths), tie=tie)
    canvas = Canvas(size[0], size[1] + 1, Look(terminal))
    paint_plane(canvas, Scene(lab))
    plane = GridPlane(canvas.part(0, 1), Scene(lab), lab.workspace.problem.grid, None)
    for x, y in product(plane.xs, plane.ys):
        total = Fraction(tenths[0] + tenths[1] * x + tenths[2] * y, 10)
        fires, (column, row) = total > 0 or (total == 0 and tie == "fire"), plane.centre(x, y)
        if (x, y) != (1, 0):  # in the smallest cells, the cursor's bracket is there
            assert plane.plot.canvas.papers[row, column] - TWO_REGIONS[fires] in (0, 1)
            assert terminal.colours != "none" or (chr(plane.plot.canvas.characters[row, column]) == ":") == fires


@pytest.mark.parametrize("terminal", TERMINALS, ids=str)
def test_classes_and_mistakes_differ_in_shape_on_every_terminal(terminal):
    lines = text_of(painted(lab_after("textbook", "s"), terminal=terminal)).splitlines()
    plane, glyphs = re.sub("old W", "", "\n".join(line[:36] for line in lines[2:20])), Look(terminal).glyphs
    assert len({*glyphs.point, *glyphs.mistake}) == 4
    assert [plane.count(mark) for mark in (*glyphs.point, "FP", "FN")] == [3, 2, 1, 0]


VIEWS = [
    *(
        ("xor", "n " * 14 + "v"),
        ("xor", "4 s"),
        ("xor", "3"),
        ("letters", "s s t"),
        ("iris", "s o"),
        ("textbook", "s W"),
    ),
    *(
        ("wide-gap", "n n M"),
        ("three-clusters", "n E"),
        ("digits", "n t"),
        ("overlap", "n W"),
        ("empty-4x4", "t right N"),
    ),
]


@pytest.mark.parametrize(("colours", "light"), list(product(("true", "256", "16"), (False, True))))
def test_no_text_has_the_colour_of_its_background(colours, light):
    look = Look(Capabilities(colours), light)
    for source, pressed in VIEWS:
        canvas = painted(lab_after(source, pressed + " T" * light), terminal=look.capabilities)
        cells = zip(*(each.ravel().tolist() for each in (canvas.characters, canvas.inks, canvas.papers)), strict=True)
        for character, ink, paper in set(cells):
            style = look.style(ink, paper)
            is_area = character == ord(" ") or 0x2580 <= character <= 0x259F
            assert is_area or style.color != style.bgcolor, (source, chr(character), ink, paper)
            assert colours != "16" or style.bgcolor.number < 8
    assert len({colour_of(region, colours, light) for region in TWO_REGIONS}) == 2


@pytest.mark.parametrize(("source", "pressed"), VIEWS)
def test_painting_changes_nothing(source, pressed):
    lab = lab_after(source, pressed)
    before, first = (copy.copy(lab.workspace.sight), dict(vars(lab.dialog or lab.workspace))), text_of(painted(lab))
    for size in SIZES:
        painted(lab, size)
    assert (lab.workspace.sight, vars(lab.dialog or lab.workspace)) == before
    assert text_of(painted(lab)) == first


@pytest.mark.parametrize(("count", "label"), [(1_000, "the best so far: "), (1_004, "best after a pass: ")])
def test_the_best_weights_say_when_they_were_looked_for(tmp_path, count, label):
    (path := tmp_path / "xor.csv").write_text("a,b,y\n" + "0,0,0\n0,1,1\n1,0,1\n1,1,0\n" * (count // 4))
    assert label in text_of(painted(lab_after(str(path), "v", steps=5 * count)))


def test_on_the_console_words_and_marks_stand_out_from_what_is_under_them():
    console = Capabilities("16", "console")
    look = Look(console, light=False)
    assert look.style(Role.ALERT, DEPTHS[1]).color.number == 15
    canvas = painted(lab_after("three-clusters", "n n n"), terminal=console)
    marks = (canvas.papers == Role.MISTAKE) & np.isin(canvas.characters, list(b"ABC"))
    assert {look.style(ink, Role.MISTAKE).color.number for ink in canvas.inks[marks].tolist()} == {0}


def test_a_cycle_is_not_replayed_for_every_frame(monkeypatch):
    lab = lab_after("overlap", steps=5_000, rule="batch")
    run, replays = lab.workspace.run, []
    assert run.outcome.kind == "cycle"
    painted(lab)
    monkeypatch.setattr(run._checkpoints, "state_at", lambda step, current: replays.append(step) or current)
    assert "a loop" in text_of(painted(lab))
    assert not replays


@pytest.mark.parametrize(("height", "least"), [(24, 16), (23, 15)])
@pytest.mark.parametrize("source", ["textbook", "xor", "overlap", "iris"])
def test_the_plane_is_tall_with_the_numbers_still_beside_it(source, height, least):
    canvas = painted(lab_after(source, "n"), (80, height))
    assert (
        np.isin(canvas.papers, [region + tint for region in TWO_REGIONS for tint in (0, 1)]).any(axis=1).sum() >= least
    )
    assert all(words in text_of(canvas) for words in ("Weights", "false positives", "false negatives", "new weights"))


def wander(seed, length):
    chance = random.Random(seed)
    sources = [
        *catalogue.NAMES[: -len(catalogue.GROUPS[catalogue.MINOR_GATES])],
        "empty-1x1",
        "empty-32x32",
        "empty-2x30",
    ]
    ways = [
        {},
        {},
        {"no_bias": True},
        {"keep": "average"},
        {"keep": "best", "scale": True},
        {"order": "random-mistake"},
    ]
    ways += [
        {"rule": "delta"},
        {"rule": "batch-delta", "rate": "9"},
        {"margin": "1", "max_updates": "5"},
        {"holdout": "0.3"},
    ]
    source = chance.choice(sources)
    try:
        lab = lab_after(source, **chance.choice(ways))
    except LabError:
        lab = lab_after(source)
    size, terminal = (80, 24), chance.choice(TERMINALS)
    for _ in range(length):
        size = chance.choice(SIZES) if chance.random() < 0.1 else size
        canvas = painted(lab, size, terminal)
        if chance.random() < 0.25:
            for button in chance.choice(
                [["left", "drop"], ["left", "drag", "drag", "drop"], ["right"], ["up"], ["down"]]
            ):
                dispatch.click(lab, canvas, Click(chance.randrange(size[0]), chance.randrange(size[1]), button))
                finish_jobs(lab)
        else:
            press(lab, chance.choice(SAFE_KEYS))
        if lab.dialog and any(title in getattr(lab.dialog, "title", "") for title in ("Open a file", "Commands")):
            press(lab, "escape")
        if lab.workspace.running:
            lab.workspace.advance(chance.choice([1, 40]))
        if not lab.dialog and not lab.player and size[0] >= 60 and size[1] >= 18:
            assert len(STATUS_WORDS.findall(text_of(painted(lab, size, terminal)))) == 1


@pytest.mark.parametrize("pressed", ["N N N 2 s x y", "x y s", "x W s", "x M s", "N x E y", "x 4 s y"])
def test_test_points_are_drawn_when_no_training_point_is_left(pressed):
    assert "step" in text_of(painted(lab_after("random-line-1", pressed), (120, 36)))


def test_a_number_that_is_cut_off_says_so():
    canvas = Canvas(12, 2, Look(TERMINALS[0]))
    canvas.put(0, 0, "bound 411,013,538")
    canvas.put(0, 1, "bound 411,01")
    assert text_of(canvas) == "bound 411,0…\nbound 411,01"
