import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.terminal.pictures import HEIGHT, WIDTH, Styles, new_mirror, picture_of, sent
from tui.terminal.capabilities import Capabilities

INKS = ("none", "red", "bold red", "bright_blue", "bold bright_red", "#000107", "reverse color(38)", "bold underline")
LOOK = Styles(INKS, (None, "blue", "#30050a", "blue"))
OTHER_LOOK = Styles(INKS[::-1], LOOK.papers[::-1])
words = st.sampled_from(["a", "bb", "m[0;", " ", " " * 13, "▀", "⠳", "✓", "日\0", "本\0"])
texts = st.lists(words, max_size=4).map("".join)
pieces = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1), texts, st.integers(0, 7), st.integers(0, 3))


class Screen(pyte.Screen):
    """A real terminal removes all of a wide character when half is overwritten; pyte leaves the other half."""

    def __init__(self):
        super().__init__(WIDTH, HEIGHT)
        self.feed = pyte.Stream(self).feed
        self.feed("\x1b[?7l")

    def draw(self, text):
        for character in text:
            self._mend_after(super().draw, character, pyte.screens.wcwidth(character))

    def erase_characters(self, count=1):
        self._mend_after(super().erase_characters, count, count)

    def _mend_after(self, operation, argument, width):
        row, start = self.buffer[self.cursor.y], self.cursor.x
        for inside, outside in ((start, start - 1), (start + width, start + width)):
            if width and not row[inside].data:
                row[outside] = row[outside]._replace(data=" ")
        operation(argument)

    @property
    def looks(self):
        cells = (self.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
        return [cell.bg if cell.data == " " and not (cell.reverse or cell.underscore) else cell for cell in cells]


def drawn_cell_by_cell(picture):
    screen = Screen()
    for y in range(HEIGHT):
        row = "".join(map(chr, picture.characters[y]))
        for x, character in enumerate(row):
            if character == "\0" and x and cell_len(row[x - 1]) == 2:
                continue
            is_half = character == "\0" or (cell_len(character) == 2 and row[x + 1 : x + 2] != "\0")
            style = picture.look.style(picture.inks[y, x], picture.papers[y, x])
            screen.feed(f"\x1b[{y + 1};{x + 1}H" + style.render(" " if is_half else character))
    return screen


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(st.lists(pieces, max_size=4), st.sampled_from(["send", "hold", "garble", "theme"])), max_size=6),
    st.booleans(),
)
def test_the_screen_ends_as_if_every_cell_had_been_sent(frames, erases_in_colour):
    mirror, mirrored, painted, look = new_mirror("true", erases_in_colour), Screen(), [], LOOK
    for pieces, action in [*frames, ([], "send")]:
        painted += pieces
        mirror.paint(picture := picture_of(look, *painted))
        if action == "garble":
            mirrored.feed("\x1b[2;3H\x1b[7;42mnoise")
            mirror.forget(WIDTH, HEIGHT, Capabilities("true"))
        elif action == "theme":
            look = OTHER_LOOK
        elif action == "send":
            mirrored.feed(mirror.catch_up())
            assert mirrored.looks == drawn_cell_by_cell(picture).looks


def test_only_what_looks_different_is_sent():
    mirror = new_mirror()
    sent(mirror, LOOK, (0, 1, "step 18  ", 1, 1))
    assert sent(mirror, LOOK, (0, 1, "step 19  ", 1, 1)).endswith("\x1b[2;7H9")
    assert sent(mirror, LOOK, (0, 1, "step 19", 1, 3), (7, 1, "  ", 4, 1)) == ""


def test_each_pen_is_taken_up_once_and_spaces_do_not_change_it():
    mirror = new_mirror()
    sent(mirror, LOOK)
    output = sent(mirror, LOOK, *[(x, y, "a b", 1 + x // 3, 1) for x in (0, 3) for y in (1, 2)])
    assert output.count("a b") == 4
    assert output.count("m") == 2  # the two inks


@pytest.mark.parametrize("inks", [(1, 3), (3, 1)])
def test_the_top_row_goes_first_whatever_its_colour(inks):
    output = sent(new_mirror(), LOOK, (0, 0, "paused", inks[0], 0), (0, 1, "picture", inks[1], 0))
    assert output.index("paused") < output.index("picture")


def test_frames_that_were_held_back_merge():
    mirror = new_mirror()
    sent(mirror, LOOK, (0, 0, "same", 0, 0))
    mirror.paint(picture_of(LOOK, (0, 0, "gone", 0, 0)))
    assert sent(mirror, LOOK, (0, 0, "same", 0, 0)) == ""


def test_a_resize_that_is_undone_loses_nothing():
    mirror = new_mirror()
    sent(mirror, LOOK, (0, 0, "left right", 0, 0))
    mirror.forget(4, 1, Capabilities("true"))
    assert mirror.catch_up() == ""
    mirror.forget(WIDTH, HEIGHT, Capabilities("true"))
    assert "left right" in mirror.catch_up()


def test_coloured_spaces_are_written_out_where_erasing_would_lose_the_colour():
    blue = (0, 0, " " * 30, 0, 1)
    assert " " * 30 not in sent(new_mirror(erases_in_colour=True), LOOK, blue)
    assert " " * 30 in sent(new_mirror(erases_in_colour=False), LOOK, blue)


@pytest.mark.parametrize(
    ("colours", "code"), [("true", "48;2;255;0;0;7;38;5;21"), ("256", "48;5;196;7;38;5;21"), ("none", "7")]
)
def test_styles_are_reduced_to_the_terminals_colours(colours, code):
    look = Styles(("none", "reverse color(21)"), (None, "#ff0000"))
    mirror = new_mirror(colours)
    sent(mirror, look)
    assert sent(mirror, look, (0, 0, "x", 1, 1)).endswith(f"{code}m\x1b[1Hx")


def test_braille_blocks_and_marks_cost_no_moves_and_a_doubtful_character_cannot_shift_its_row():
    assert "⠳▁▟●↗θ²√‖≈∝✓\x1b[13Gx" in sent(new_mirror(), LOOK, (0, 0, "⠳▁▟●↗θ²√‖≈∝✓x", 1, 0))


def test_control_codes_in_text_do_not_reach_the_terminal():
    output = sent(new_mirror(), LOOK, (0, 0, "a\x1b]0;b\x07\x9b\u0301\ud800c", 1, 0))
    assert "a ]0;b   \ufffd" in output
