"""The one place where bytes become text."""

from contextlib import suppress

from perceptron_model.errors import LabError
from perceptron_model.text import plain

# What Windows, Excel and Notepad write. Among every known encoding, a few accents are too little to tell by.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1250", "cp1251", "cp932", "gb18030"]


def decode(content: bytes, name: str) -> str:
    """The text, with no byte-order mark, and with each line ending in a line feed alone."""
    text = None
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            text = content.decode()
    if text is None:
        import charset_normalizer  # nearly every file is UTF-8, and need not wait for this

        match = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS).best()
        if match is None or "\0" in (text := str(match)):
            raise LabError(f"{plain(name)} is not a text file")
    text = text.replace("\ufeff", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
