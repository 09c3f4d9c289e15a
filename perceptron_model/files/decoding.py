"""The one place where bytes become text."""

from contextlib import suppress

from perceptron_model.errors import LabError
from perceptron_model.text import plain

# What Windows, Excel and Notepad write. A few accents are little to tell by, so among equals the earlier wins.
CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp932", "gb18030"]
WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]


def decode(content: bytes, name: str) -> str:
    """The text, with no byte-order mark, and with each line ending in a line feed alone."""
    text = _characters(content)
    if text is None or "\0" in text:
        raise LabError(f"{plain(name)} is not a text file")
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _characters(content: bytes) -> str | None:
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return content.decode()
    import charset_normalizer  # nearly every file is UTF-8, and need not wait for this

    likely = WIDE_ENCODINGS if b"\0" in content else CODE_PAGES
    matches = charset_normalizer.from_bytes(content, cp_isolation=likely, threshold=1)
    ranked = [(match.chaos, likely.index(name), match) for match in matches for name in match.could_be_from_charset]
    return str(min(ranked)[2]) if ranked else None
