"""From a table's rows to points: which rows are kept, and their inputs as exact numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from perceptron_model.errors import LabError
from perceptron_model.exact.decimals import parse_number
from perceptron_model.exact.matrix import DecimalMatrix, Flags
from perceptron_model.problems.points import Labels, Points
from perceptron_model.tables import sheet
from perceptron_model.tables.cell_numbers import Kind
from perceptron_model.tables.choices import Ambiguous
from perceptron_model.tables.classes import Classes, Sides
from perceptron_model.tables.columns import as_typed, list_columns
from perceptron_model.tables.inputs import Input, ask_to_leave_out, describe_words, has_few_words
from perceptron_model.tables.spelling import as_plain_number
from perceptron_model.tables.table import Table
from perceptron_model.text import counted, listed, quoted


class Labelling(NamedTuple):
    column: int
    found: Classes  # in that column
    names: tuple[str, ...]  # of the classes that the points have
    labels: Labels
    left_out: Flags

    @classmethod
    def by_sides(cls, column: int, found: Classes, sides: Sides) -> "Labelling":
        return cls(column, found, (sides.quiet, sides.firing), *found.split(sides))

    @classmethod
    def by_names(cls, column: int, found: Classes, names: Sequence[str]) -> "Labelling":
        places = found.places_in(names)
        return cls(column, found, tuple(names), places, (places < 0) & ~found.missing)


class Rows:
    """Those that have a wanted class, and a value in each of these columns. `words` has the columns of words."""

    def __init__(
        self, table: Table, columns: Sequence[int], words: Mapping[int, Classes], labelling: Labelling
    ) -> None:
        self.table, self.columns, self.words, self.labelling = table, columns, words, labelling
        wanted = ~labelling.left_out
        numeric = [column for column in columns if column not in words]
        gaps = {column: found.missing for column, found in (*words.items(), (labelling.column, labelling.found))}
        worst = table.values.numbers.kind.max(axis=0)
        odd = {column: table.values.numbers.kind[:, column] for column in numeric if worst[column] >= Kind.WORD}
        self._refuse_unreadable({c: (kinds >= Kind.WORD) & (kinds < Kind.MISSING) & wanted for c, kinds in odd.items()})
        gaps |= {column: kinds >= Kind.MISSING for column, kinds in odd.items()}
        self.with_gaps = [
            column for column in (*columns, labelling.column) if column in gaps and gaps[column][wanted].any()
        ]
        self.skipped = np.zeros(len(table), dtype=bool)
        for column in self.with_gaps:
            self.skipped |= gaps[column] & wanted
        self.kept: Flags = wanted & ~self.skipped
        if not self.kept.any() and self.skipped.any():
            raise LabError(f"every row lacks a value in {self._where_gaps_are}: choose other inputs with --features")
        if not self.kept.any():
            classes = listed(labelling.found.listing)
            raise LabError(f"no row is of class {' or '.join(labelling.names[:3])}: rename its classes, {classes}")

    def points(self, inputs: Sequence[Input]) -> Points:
        names, labelling = tuple(entry.name for entry in inputs), self.labelling
        return Points(self._matrix(inputs), labelling.labels[self.kept], names, labelling.names)

    def notes_on_use(self, inputs: Sequence[Input]) -> list[str]:
        table, labelling = self.table, self.labelling
        counts = np.bincount(labelling.labels[self.kept], minlength=len(labelling.names)).tolist()
        sizes = [f"{name} ({counted(count, 'row')})" for name, count in zip(labelling.names, counts, strict=True)]
        classes = f"Fires: {sizes[1]}; quiet: {sizes[0]}" if len(sizes) == 2 else f"Classes: {listed(sizes, 12)}"
        return [
            f"Inputs: {list_columns(table, self.columns)}.",
            f"Label: {table.describe(labelling.column)}. {classes}.",
            *describe_words(table, inputs, self.words, self.kept),
        ]

    def notes_on_the_rest(self) -> list[str]:
        notes, found, left_out = [], self.labelling.found, self.labelling.left_out
        if left_out.any():
            others = listed(list(found.counts(left_out)))
            which = "other classes" if len(self.labelling.names) == 2 else "classes that training does not have"
            notes.append(f"Left out {counted(int(left_out.sum()), 'row')} of {which}: {others}.")
        if skipped := np.flatnonzero(self.skipped).tolist():
            lines = self.table.lines_of(skipped)
            notes.append(f"Skipped {counted(len(skipped), 'row')} with no value in {self._where_gaps_are} ({lines}).")
        return [*notes, *self.table.notes]

    @property
    def _where_gaps_are(self) -> str:
        return listed([self.table.names[column] for column in self.with_gaps], 6)

    def _matrix(self, inputs: Sequence[Input]) -> DecimalMatrix:
        if self.kept.sum() * len(inputs) > sheet.MAX_CELLS:
            raise LabError(f"its inputs fill more cells than the limit of {sheet.MAX_CELLS:,}: give fewer --features")
        made = {place: entry for place, entry in enumerate(inputs) if entry.column is None or entry.words is not None}
        cells, columns = self.table.values.numbers, [entry.column or 0 for entry in inputs]
        if not made and self.kept.all() and columns == list(range(columns[0], columns[-1] + 1)):  # no copy is needed
            return cells.take((slice(None), slice(columns[0], columns[-1] + 1))).matrix()
        numbers = cells.copy_of_part(np.flatnonzero(self.kept), columns)
        for place, (_, column, words) in made.items():
            ones = 0 if column is None else self.words[column].places_in(words or ())[self.kept] >= 0
            numbers.figures[:, place], numbers.exponent[:, place], numbers.negative[:, place] = ones, 0, False
        return numbers.matrix(use_up=True)

    def _refuse_unreadable(self, cells: Mapping[int, Flags]) -> None:
        table, firsts = self.table, {column: int(rows.argmax()) for column, rows in cells.items() if rows.any()}
        if not firsts:
            return
        column = min(firsts, key=firsts.__getitem__)
        text, where = table.text(firsts[column], column), table.place(firsts[column], column)
        try:
            parse_number((as_plain_number(text) or "").replace(",", ".") or text)
        except LabError as error:
            if all(has_few_words(table, column) for column in firsts):
                features = as_typed(self.columns)
                advice = f"write NA for a gap, or give --features {features} to read the column as words"
                raise Ambiguous(f"{where}: {error}", "features", [features], advice) from None
            raise ask_to_leave_out(f"{where}: {error}", self.columns, list(firsts)) from None
        cause = f"{where}: {quoted(text)} could be a decimal or thousands"
        raise Ambiguous(cause, "decimal", ["point", "comma"], "name the decimal mark with --decimal point or comma")
