"""Keeping users' text as text, wherever it is shown."""

import re
from collections.abc import Iterable, Sequence

# Control codes, line separators, marks that reorder a line, and undecodable bytes from a file name.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|#&~$]")


def plain(text: str) -> str:
    """One line with nothing in it that a terminal would obey."""
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "?", text)


def quoted(text: str) -> str:
    """A user's text as it appears in a message."""
    return f"'{plain(text[:40])}{'...' if len(text) > 40 else ''}'"


def markdown_safe(text: str) -> str:
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", plain(text))


def spreadsheet_safe(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking the cell for a formula."""
    text = plain(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def listed(items: Sequence[str], most: int = 8) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the known ones that are near it, if any are."""
    from difflib import get_close_matches  # loaded only when something is mistyped

    near = get_close_matches(typed[:60].lower(), list(known), cutoff=0.65)
    return f"; did you mean {' or '.join(map(plain, near))}?" if near else ""
