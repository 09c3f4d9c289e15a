import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console
from rich.control import Control
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tui.terminal.capabilities import Capabilities
from tui.terminal.mirror import Mirror

WIDTH, HEIGHT = 40, 3
CONSOLE = Console(color_system="truecolor", force_terminal=True)
colours = st.sampled_from([None, "default", "red", "bright_blue", "color(4)", "color(38)", "#000107", "#30050a"])
flags = st.sampled_from([None, None, True])
styles = st.builds(Style, color=colours, bgcolor=colours, bold=flags, reverse=flags, underline=flags)
texts = st.lists(st.sampled_from(["a", "bb", "m[0;", " ", " " * 13, "▀", "●", "e\u0301", "日", "本"]), max_size=4)
segments = st.builds(Segment, texts.map("".join), st.none() | styles, st.none())
spans = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1), st.lists(segments, max_size=4))


def frame_of(*spans):
    """As Textual writes it."""
    rows = [Control.move_to(x, y).segment.text + Strip(line).crop(0, WIDTH - x).render(CONSOLE) for x, y, line in spans]
    return "".join(rows) + Control.move_to(0, 0).segment.text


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


def new_mirror(erases_in_colour=True, **capabilities):
    mirror = Mirror(Capabilities(**capabilities), erases_in_colour)
    mirror.forget(WIDTH, HEIGHT)
    return mirror


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(st.lists(spans, max_size=4), st.sampled_from(["send", "hold", "garble"])), max_size=6),
    st.booleans(),
)
def test_the_screen_ends_as_textual_would_have_left_it(frames, erases_in_colour):
    mirror, direct, mirrored = new_mirror(erases_in_colour), Screen(), Screen()
    for spans, action in [*frames, ([], "send")]:
        direct.feed(frame_of(*spans))
        mirror.paint(frame_of(*spans))
        if action == "garble":
            mirrored.feed("\x1b[2;3H\x1b[7;42mnoise")
            mirror.forget(WIDTH, HEIGHT)
        elif action == "send":
            mirrored.feed(mirror.catch_up())
            assert mirrored.looks == direct.looks


def sent(mirror, *line):
    mirror.paint(frame_of((0, 0, line)))
    return mirror.catch_up()


def test_only_what_looks_different_is_sent():
    mirror, red = new_mirror(), Style(color="red")
    sent(mirror, Segment("step 18  ", red))
    assert sent(mirror, Segment("step 19  ", red)) == "\x1b[1;7H9"
    assert sent(mirror, Segment("step 19", red), Segment("  ", Style(color="blue", bold=True))) == ""


def test_spaces_do_not_change_the_pen():
    assert sent(new_mirror(), Segment("a b", Style(color="red", bold=True))).startswith("\x1b[1;1H\x1b[0;1;31ma b")


def test_frames_that_were_held_back_merge():
    mirror = new_mirror()
    sent(mirror, Segment("same"))
    mirror.paint(frame_of((0, 0, [Segment("gone")])))
    assert sent(mirror, Segment("same")) == ""


def test_newlines_between_rows_are_not_text():
    mirror = new_mirror()
    sent(mirror, Segment("ab"))
    mirror.paint("\x1b[1;1Hx\n\x1b[2;1Hy")
    assert mirror.catch_up() == "\x1b[1;1Hx\x1b[2;1Hy"


def test_a_resize_that_is_undone_loses_nothing():
    mirror = new_mirror()
    sent(mirror, Segment("left right"))
    mirror.forget(4, 1)
    assert mirror.catch_up() == "\x1b[1;1H\x1b[0mleft"
    mirror.forget(WIDTH, HEIGHT)
    assert "left right" in mirror.catch_up()


def test_coloured_spaces_are_written_out_where_erasing_would_lose_the_colour():
    blue = Segment(" " * 30, Style(bgcolor="blue"))
    assert blue.text not in sent(new_mirror(erases_in_colour=True), blue)
    assert blue.text in sent(new_mirror(erases_in_colour=False), blue)


def test_no_colour_keeps_only_the_attributes():
    output = sent(new_mirror(colours="none"), Segment("x", Style(color="#010203", bgcolor="color(1)", reverse=True)))
    assert output.startswith("\x1b[1;1H\x1b[0;7mx\x1b[0m")


def test_links_and_control_codes_in_text_do_not_reach_the_terminal():
    output = sent(new_mirror(), Segment("a", Style(link="file:///a")), Segment("\x1b]0;b\x07\x9b"))
    assert output.startswith("\x1b[1;1H\x1b[0ma]0;b\x1b[")
