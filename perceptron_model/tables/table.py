"""A data file as named columns of cells, before any choice of label or inputs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_model.errors import LabError
from perceptron_model.tables.cells import read_sheet
from perceptron_model.tables.choices import Choices
from perceptron_model.tables.layout import Layout, lay_out
from perceptron_model.tables.packed import places_among
from perceptron_model.tables.sheet import Row, Sheet, check_shape, lines_listed, naming
from perceptron_model.tables.spelling import bare_name
from perceptron_model.tables.splitting import SPACES
from perceptron_model.tables.values import Values, in_blocks
from perceptron_model.text import counted, plain

ROWS_IN_A_SAMPLE, CELLS_IN_A_SAMPLE = 1_000, 100_000


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    sheet: Sheet
    has_header: bool | None  # these two are as the user gave them
    decimal: str | None
    header: tuple[str, ...] | None  # as written, if the file has one
    rows: Sequence[str]  # each has `width` cells with tabs between them
    width: int
    lines: Sequence[int]  # where each row is in the file
    notes: tuple[str, ...]
    top_in_doubt: bool  # whether the first row could as well be names
    labelled: bool  # whether the last column is known to be the label

    def __len__(self) -> int:
        return len(self.rows)

    def read_as(self, choices: Choices) -> "Table":
        """The same file, with these answers about its header and its decimal mark."""
        table = self if choices.header == self.has_header else _from_sheet(self.sheet, self.name, choices.header)
        return table if choices.decimal == table.decimal else replace(table, decimal=choices.decimal)

    @cached_property
    def given_names(self) -> tuple[str, ...]:
        """Empty where there is none. Numbers that count the columns would be confused with those that choose them."""
        counting = {str(number) for number in range(self.width + 1)}
        return tuple("" if name in counting else name for name in self.header or ("",) * self.width)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A different name for each column."""
        uses = Counter(self.given_names)
        return tuple(
            f"column {number}" if not name else name if uses[name] == 1 else f"{name} (column {number})"
            for number, name in enumerate(self.given_names, 1)
        )

    @cached_property
    def columns_by_name(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for column, name in enumerate(self.names):
            columns.setdefault(bare_name(name), []).append(column)
        return columns

    @cached_property
    def values(self) -> Values:
        decimal = self.decimal if self.sheet.names is None else "point"
        return Values(self.rows, self.width, self.sheet.separator, decimal)

    @cached_property
    def sample(self) -> list[tuple[str, ...]]:
        """Each column's cells in rows from all over the table."""
        most = max(30, min(ROWS_IN_A_SAMPLE, CELLS_IN_A_SAMPLE // self.width))
        return list(zip(*(row.split("\t") for row in self.rows[:: 1 + (len(self) - 1) // most]), strict=True))

    def text(self, row: int, column: int) -> str:
        return self.rows[row].split("\t")[column].strip()

    def distinct(self, columns: Sequence[int]) -> list[tuple[list[str], NDArray[Any]]]:
        """For each column, its different texts in the order met, and which of them each row holds."""
        if not columns:
            return []
        texts: list[dict[str, int]] = [{} for _ in columns]
        which = np.empty((len(columns), len(self)), dtype=np.int32)
        start, from_left, from_right = 0, max(columns) + 1, self.width - min(columns)
        for rows in in_blocks(self.rows):
            if from_left <= from_right:  # rows are cut only as far as need be, from the nearer end
                cut, shift = [row.split("\t", from_left) for row in rows], 0
            else:
                cut, shift = [row.rsplit("\t", from_right) for row in rows], self.width
            for column, known, places in zip(columns, texts, which, strict=True):
                places[start : start + len(rows)] = places_among([cells[column - shift] for cells in cut], known)
            start += len(rows)
        return [([text.strip() for text in known], places) for known, places in zip(texts, which, strict=True)]

    def preview(self, rows: int) -> list[list[str]]:
        return [[plain(cell.strip()) for cell in row.split("\t")] for row in self.rows[:rows]]

    def lines_of(self, rows: Sequence[int]) -> str:
        return lines_listed(self.sheet.separator, [self.lines[row] for row in rows])

    def place(self, row: int, column: int) -> str:
        return f"{self.lines_of([row])}, {self.describe(column)}"

    def describe(self, column: int) -> str:
        name = self.names[column]
        return name if f"column {column + 1}" in name else f"column {name}"


def read_table(content: bytes, name: str, choices: Choices | None = None, *, for_test: bool = False) -> Table:
    choices = choices or Choices()
    return _from_sheet(read_sheet(content, name, spaces=True, for_test=for_test), name, choices.header).read_as(choices)


def _from_sheet(sheet: Sheet, name: str, has_header: bool | None) -> Table:
    rows, separator = sheet.rows, sheet.separator
    with naming(name):
        if sheet.names is None:
            check_shape(1, rows[len(rows) // 2][1].count("\t") + 1 if rows else 0)
            header, body, width, notes, in_doubt = lay_out(rows, separator, has_header)
        else:
            header, body, width, notes, in_doubt = Layout(sheet.names, rows, len(sheet.names))
        if not body:
            raise LabError("there are no rows of numbers: a table has a row for each point, with its inputs and label")
        check_shape(len(body), width)
        if header and separator != SPACES and all(_cells_in(row) > width for row in body):
            raise _too_few_names(body[0], width, separator)
        texts = [row[1] if row[1].count("\t") == width - 1 else _fitted(row, width, separator) for row in body]
    names = tuple(" ".join(plain(text).split()) for text in header) if header and any(header) else None
    lines = [number for number, _ in body]
    return Table(
        name, sheet, has_header, None, names, texts, width, lines, (*sheet.notes, *notes), in_doubt, sheet.labelled
    )


def _cells_in(row: Row) -> int:
    """Not counting empty ones at its end."""
    return row[1].rstrip().count("\t") + 1


def _too_few_names(first: Row, names: int, separator: str) -> LabError:
    cells = counted(_cells_in(first), "cell")
    commas = ", and put quotation marks round numbers with decimal commas" if separator == "," else ""
    advice = f"name every column, or begin a title with #{commas}"
    return LabError(f"{lines_listed(separator, [first[0]])} has {cells}, below only {counted(names, 'name')}: {advice}")


def _fitted(row: Row, width: int, separator: str) -> str:
    """Empty cells at the end of a row may come and go. Between spaces, though, there is no telling which is missing."""
    number, text, count = row[0], row[1].rstrip(), _cells_in(row)
    if count <= width and separator != SPACES:
        return text + "\t" * (width - count)
    if count < width:
        advice = "write NA for a value that is missing, and put quotation marks round any that holds a space"
    elif separator == ",":
        advice = "put quotation marks round decimal commas, and round any text that holds a comma"
    else:
        advice = "put quotation marks round a value that holds a space" if separator == SPACES else "mend that row"
    line = lines_listed(separator, [number])
    raise LabError(f"{line} has {counted(count, 'cell')}, and the table has {counted(width, 'column')}: {advice}")
