"""What a file of any format is read into: rows of cells, within the limits of size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from perceptron_model.errors import LabError
from perceptron_model.files import disk
from perceptron_model.problems.points import MAX_ROWS
from perceptron_model.text import listed, plain

MAX_FILE_BYTES = disk.MAX_FILE_BYTES  # for what a file unpacks to as well
MAX_COLUMNS = 20_000
MAX_CELLS = 64_000_000
SPARE_ROWS = 1_000  # for titles and comments
NOT_TEXT = ""  # stands for the separator of a workbook or an array

Row = tuple[int, str]  # its line in the file, and its cells with tabs between them


class Sheet(NamedTuple):
    rows: Sequence[Row]
    separator: str
    notes: Sequence[str] = ()
    # The rest is for formats that leave nothing to be worked out.
    names: Sequence[str] | None = None  # with these, every row is data, and its decimal mark is a point
    labelled: bool = False  # the last column is the label
    sparse: bool = False  # a column that it lacks is all zeros
    picture: tuple[int, int] | None = None  # each row is a picture of this width and height


def joined(cells: Sequence[str]) -> str:
    row = "\t".join(map(str.strip, cells))
    if row.count("\t") >= len(cells):
        row = "\t".join([cell.strip().replace("\t", " ") for cell in cells])
    return row.replace("\n", " ")


def lines_listed(separator: str, numbers: Sequence[int]) -> str:
    line = "row" if separator == NOT_TEXT else "line"
    return f"{line}{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)), 5)}"


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before the message of any error that does not begin with it."""
    try:
        yield
    except LabError as error:
        if not str(error).startswith((f"{plain(name)}: ", f"{plain(name)} is ")):
            error.args = (f"{plain(name)}: {error}",)
        raise


def check_shape(rows: int, columns: int) -> None:
    for what, count, limit in (
        ("rows", rows, MAX_ROWS),
        ("columns", columns, MAX_COLUMNS),
        ("cells", rows * columns, MAX_CELLS),
    ):
        if count > limit:
            raise LabError(f"there are more {what} than the limit of {limit:,}: save a part of the table")


def check_bytes(size: int, verb: str) -> None:
    if size > MAX_FILE_BYTES:
        raise LabError(f"the file {verb} more than the limit of {MAX_FILE_BYTES // 10**6} MB: save a part of the table")


def within_limit(rows: Iterator[Row]) -> list[Row]:
    kept = list(islice(rows, MAX_ROWS + SPARE_ROWS + 1))
    check_shape(len(kept) - SPARE_ROWS, 1)
    return kept
