"""The pictures that show why the rule works are true, and live."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.app.screens import TRUE_COLOUR, lab_after, painted, press, text_of
from tests.model import reference
from tui.drawing import blocks
from tui.drawing.canvas import Canvas
from tui.drawing.frame import Frame
from tui.drawing.plot import Plot
from tui.painters.arrow import SQUARE, is_inside, place_arrows
from tui.painters.grid import GridPlane
from tui.painters.marks import Marks
from tui.painters.scatter import ScatterPlane
from tui.painters.scene import Scene
from tui.painters.weight_space import shade_errors
from tui.terminal.glyphs import Look
from tui.terminal.palette import FIRING_REGION, QUIET_REGION, Role
from tui.weight_slice import WeightSlice

quickly = settings(derandomize=True, max_examples=30, deadline=None, database=None)
TENTHS = st.integers(-20, 20).map(lambda tenths: Decimal(tenths) / 10)


def blank(width=60, height=24):
    return Canvas(width, height, Look(TRUE_COLOUR))


@quickly
@given(st.floats(0, 6.28), st.floats(-3, 3))
def test_blocks_follow_an_edge_far_more_closely_than_whole_cells(angle, offset):
    plot, (shapes, inked) = Plot(blank(40, 20), Frame(-20, 20, 1, 2)), blocks.shapes(True, True)
    across, up = plot.frame.corners(40, 20)
    blocks.fill(
        plot,
        (offset + np.cos(angle) * across + np.sin(angle) * up[:, None])[None],
        lambda at: 1 * (at[0] > 0),
        np.array([1, 2], dtype=np.uint8),
    )
    masks = {int(shape): mask.reshape(8, 8) > 0 for shape, mask in zip(shapes, inked.T, strict=True)}
    canvas = plot.canvas
    seen = np.block(
        [
            [np.where(masks[int(canvas.characters[y, x])], canvas.inks[y, x], canvas.papers[y, x]) for x in range(40)]
            for y in range(20)
        ]
    )
    ys, xs = np.indices(seen.shape) + 0.5
    distances = offset + np.cos(angle) * (xs / 8 - 20) + np.sin(angle) * (20 - ys / 4)
    assert np.abs(distances[(seen == 2) != (distances > 0)]).max(initial=0) < 0.6  # columns


@quickly
@given(
    st.tuples(TENTHS, TENTHS, TENTHS).filter(lambda weights: any(weights[1:])), st.sampled_from([{}, {"scale": True}])
)
def test_the_arrow_is_at_right_angles_to_the_line_and_points_to_the_side_that_fires(weights, options):
    scene = Scene(lab_after("wide-margin", weights=",".join(map(str, weights)), **options))
    plot = ScatterPlane(blank(), scene, scene.view, Marks(scene.points, blank().look)).plot
    (root, tip, _, _), frame = place_arrows(plot, scene, scene.view), plot.frame
    way = (tip - root) * SQUARE

    def total(cell):
        place = np.array([[frame.left + cell[0] * frame.per_column, frame.top - cell[1] * frame.per_row]])
        return scene.learner.scores(scene.state.weights, place).item()

    assert frame.per_row == pytest.approx(2 * frame.per_column)
    assert total(root + way[::-1] * (1, -1) / SQUARE) == pytest.approx(total(root), abs=1e-9)
    assert total(tip) > total(root)


def test_an_update_is_a_triangle_and_an_arrow_out_of_scale_says_so():
    first, stepped = (text_of(painted(lab_after("textbook", keys))) for keys in ("", "s"))
    assert ("old W" in first, "not to scale" in first, "weight space" in first) == (False, False, False)
    assert all(words in stepped for words in ("old W", "new W", "+ gradient"))
    assert "- 0.22×(2,4)" in text_of(painted(lab_after("textbook", "n", rule="online")))
    assert "not to scale" in text_of(painted(lab_after("textbook", weights="-300,0,100")))


@quickly
@given(st.tuples(TENTHS, TENTHS, TENTHS), st.sampled_from(["textbook", "and", "xor", "wide-margin"]))
def test_weight_space_is_lit_exactly_where_every_point_is_right(weights, source):
    lab = lab_after(source, "W", weights=",".join(map(str, weights)))
    space, points = WeightSlice(lab.workspace), lab.workspace.problem.points
    plot = Plot.with_axes(blank(24, 12), space.bounds, equal=True)
    shade_errors(plot, space)
    rows = [(reference.vector(points.inputs.row(index)), points.labels[index]) for index in range(len(points))]
    for y, x in np.argwhere(plot.crowding == 0)[::3].tolist():
        here = [
            Fraction(weights[0]),
            plot.frame.left + (x + 0.56) * plot.frame.per_column,
            plot.frame.top - (y + 0.56) * plot.frame.per_row,
        ]
        is_right = not any(reference.is_wrong(here, vector, label, "off") for vector, label in rows)
        assert (plot.grounds[y, x] == Role.LIT) == is_right


async def test_clicking_the_lit_region_sets_weights_that_work_and_one_undo_takes_a_drag_back(opened):
    async with opened() as user:
        await user.press("W")
        assert "W0 is held at -3" in user.words
        lit = [cell for cell in user.cells_on(Role.LIT) if user.lines[cell[1]][cell[0]] == " "]
        await user.drag((70, 5), (68, 8), lit[len(lit) // 2])
        assert (user.weights[0], "false positives 0" in user.words, "false negatives 0" in user.words) == (
            -3,
            True,
            True,
        )
        await user.press("u")
        assert user.weights == [-3, 0, 1]
        await user.press("S", "right", "right", "down", "enter", "right")
        assert (user.weights, user.lab.workspace.cursor.inputs) == ([-3, 0.2, 0.9], (2, 1))


async def test_dragging_a_point_moves_it_without_flipping_it_and_weight_space_follows(opened):
    async with opened() as user:
        await user.press("W")
        (x, y), lit = user.find("▼FP"), user.cells_on(Role.LIT)
        await user.drag((x + 1, y), (x - 3, y), (x - 7, y))
        points = user.lab.workspace.problem.points
        assert (points.inputs.row(3), points.labels[3]) == ((1, 4), False)
        assert user.cells_on(Role.LIT) != lit
        await user.press("u", "G", "down", "down", "enter", "shift+right")
        assert user.lab.workspace.problem.points.inputs.row(3) == (4, 2)  # it jumps over (3,2)
        assert "no line exists" in user.words


def test_xor_has_no_lit_region_and_its_chart_marks_the_laps():
    lab = lab_after("xor", steps=200)
    assert text_of(painted(lab)).count("└──") >= 2
    press(lab, "W")
    canvas = painted(lab)
    assert ((canvas.papers == Role.LIT).any(), "no line exists" in text_of(canvas)) == (False, True)


@pytest.mark.parametrize("steps", [1, 51, 151, 9_000])
@pytest.mark.parametrize("options", [{}, {"positive": "virginica"}])
def test_with_many_inputs_each_point_lies_on_its_true_side(steps, options):
    canvas = painted(lab_after("iris", steps=steps, **options))
    characters, papers = canvas.characters[3:20, :38], canvas.papers[3:20, :38]
    assert set(papers[characters == ord("●")].tolist()) <= {FIRING_REGION}
    assert set(papers[characters == ord("○")].tolist()) <= {QUIET_REGION}
    assert np.isin(characters, list(map(ord, "●○"))).sum() > 5


async def test_the_slice_is_a_key_away_and_the_chart_has_the_test_errors(opened):
    async with opened("iris", holdout="0.2") as user:
        await user.run_until("Of the 30 test points")
        assert all(words in user.text for words in ("train test", "◇", "true side"))
        await user.press("y")
        assert "a slice" in user.words
        await user.press("i", "petal l", "enter", "petal w", "enter")
        assert "↑petal width →petal length" in user.words


def test_the_margin_view_gives_the_bound_only_where_it_holds():
    lab = lab_after("wide-gap", "M", steps=999)
    words = " ".join(text_of(painted(lab)).split())
    assert all(part in words for part in ("widest margin 0.8", "radius 3.95", "= 24.4", "updates 4 of at most 24"))
    assert np.isin([Role.QUIET_BAND, Role.FIRING_BAND], painted(lab).papers).all()
    for source, options, said in (
        ("textbook", {}, "says nothing"),
        ("wide-gap", {"margin": "1"}, "says nothing"),
        ("xor", {}, "No line"),
    ):
        text = text_of(painted(lab_after(source, "M", **options)))
        assert (said in text, "of at most" in text) == (True, False)


def test_the_whole_screen_can_be_the_picture():
    lines = text_of(painted(lab_after("textbook", "s F"))).splitlines()
    assert all(words in lines[0] for words in ("W0 -2.78", "▼FP 1", "step 1"))
    assert "help" not in lines[-1]
    assert (painted(lab_after("textbook", "s F")).papers[2:-1, 3:-1] != Role.PAGE).all()


@pytest.mark.parametrize("weights", ["-3,0.4,0.4", "-0.5,-0.1,0.2", "-4.2,1,0", "1.2,-1,-0.1", "-3,0,1"])
def test_the_arrow_stays_on_the_plane_though_the_line_is_at_its_edge(weights):
    scene = Scene(lab_after("textbook", weights=weights))
    marks, canvas = Marks(scene.points, Look(TRUE_COLOUR)), Canvas(36, 18, Look(TRUE_COLOUR))
    plot = GridPlane(canvas, scene, scene.problem.grid, marks).plot
    arrows = place_arrows(plot, scene, scene.view)
    assert is_inside(plot, np.array([arrows.root, arrows.new]) * SQUARE)


def test_the_steady_line_answers_beside_the_restless_one():
    lab = lab_after("overlap", steps=600, keep="average")
    run, text = lab.workspace.run, text_of(painted(lab))
    positives, negatives = run.learner.errors(run.answering(), run.problem.points)
    assert all(
        words in " ".join(text.split()) for words in ("mean", "now", f"positives {positives}", f"negatives {negatives}")
    )


def test_adaline_has_a_bowl_and_overshoots_in_sight():
    assert "least loss" in text_of(painted(lab_after("overlap", "W s", rule="batch-delta")))
    text = text_of(painted(lab_after("overlap", "W", steps=99, rule="batch-delta", rate="0.05")))
    assert ("too large" in text, "nan" in text) == (True, False)


def test_unlike_scales_are_named_with_their_cure(tmp_path):
    (tmp_path / "u.csv").write_text(
        "12.1,1050,0\n12.3,480,0\n12,820,0\n12.4,1210,0\n13.6,990,1\n13.9,560,1\n14.1,700,1\n"
    )
    assert "With scale it converges" in " ".join(
        text_of(painted(lab_after(str(tmp_path / "u.csv"), steps=700))).split()
    )


def test_g_draws_the_points_that_the_next_seed_gives():
    fresh, seeded = (
        lab.workspace.problem for lab in (lab_after("random-line-20", "s g"), lab_after("random-line-20", seed="1"))
    )
    assert (fresh.points.inputs.floats == seeded.points.inputs.floats).all()
    assert fresh.settings == seeded.settings
