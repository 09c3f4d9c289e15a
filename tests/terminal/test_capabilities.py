import subprocess
import sys

import pytest

from tui.terminal.capabilities import Capabilities, detect, erases_in_colour


@pytest.mark.parametrize(
    ("variables", "colours"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "true"),
        ({"TERM": "xterm-kitty"}, "true"),
        ({"TERM": "xterm-256color"}, "256"),
        ({"TERM": "tmux-256color"}, "256"),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor", "STY": "1.pts-0"}, "256"),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, "256"),
        ({"TERM": "xterm"}, "16"),
        ({"TERM": "screen"}, "16"),
        ({"TERM": "putty"}, "16"),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, "16"),
        ({"TERM": "vt220"}, "none"),
        ({"TERM": "xterm-mono"}, "none"),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "1"}, "none"),
    ],
)
def test_colours(set_environment, variables, colours):
    set_environment(**variables)
    assert detect().colours == colours


def test_flags_override_what_is_detected(set_environment):
    set_environment(TERM="linux", LANG="C.UTF-8")
    assert detect() == Capabilities("16", "console", True)
    assert detect(ascii=True, mouse=False) == Capabilities("16", "ascii", False)


def test_gnu_screen_is_not_asked_to_erase_in_colour(set_environment):
    set_environment(TERM="xterm-256color")
    assert erases_in_colour()
    set_environment(TERM="xterm-256color", STY="1.pts-0")
    assert not erases_in_colour()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps the environment that a process began with")
@pytest.mark.parametrize(
    ("variables", "glyphs"),
    [
        ({}, "unicode"),
        ({"LANG": "C.UTF-8"}, "unicode"),
        ({"LANG": "fi_FI.utf8@euro"}, "unicode"),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, "unicode"),
        ({"LANG": "C", "LC_CTYPE": "UTF-8"}, "unicode"),  # as a Mac sends it over SSH
        ({"LANG": "C", "LC_ALL": "en_GB.UTF-8"}, "unicode"),
        ({"LANG": "C"}, "ascii"),
        ({"LANG": "C.UTF-8", "LC_ALL": "POSIX"}, "ascii"),
        ({"LANG": "C.UTF-8", "LC_CTYPE": "C"}, "ascii"),
        ({"LANG": "de_DE.ISO-8859-1"}, "ascii"),
        ({"LANG": "C.UTF-8", "PYTHONIOENCODING": "latin-1"}, "ascii"),
    ],
)
def test_glyphs_follow_the_locale_as_the_user_set_it(variables, glyphs):
    # A new process, because Python rewrites the locale as it starts.
    script = "from tui.terminal.capabilities import detect; print(detect().glyphs)"
    result = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True, check=True)
    assert result.stdout.strip() == glyphs
