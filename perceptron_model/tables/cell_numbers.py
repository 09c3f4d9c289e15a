"""What many cells hold, kept in as few bytes as will serve, and the exact matrix of those that are numbers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_model.exact.decimals import EXACT
from perceptron_model.exact.long_matrix import LongMatrix
from perceptron_model.exact.matrix import MACHINE_LIMIT, DecimalMatrix, Flags, Indices, Integers, blocks

MOST_FIGURES = 19  # that always fit in 64 bits
CELLS_AT_A_TIME = 1 << 14


class Kind:
    """What a cell holds. Every kind of number is below `WORD`."""

    WHOLE, POINT, COMMA = 0, 1, 2  # by its decimal mark
    MAYBE_THOUSANDS = 4  # added to POINT for 1.234, and to COMMA for 1,234
    WORD, UNREADABLE, MISSING, BLANK = 8, 9, 10, 11  # a number is unreadable if it has too many digits, or two meanings


@dataclass
class CellNumbers:
    """Each array has an entry for each cell. Its number is ±figures × 10**exponent, or 0 if it holds none."""

    kind: NDArray[np.uint8]
    negative: Flags
    figures: Integers
    exponent: NDArray[np.int8]

    @classmethod
    def empty(cls, count: int) -> "CellNumbers":
        return cls(
            np.zeros(count, np.uint8), np.zeros(count, bool), np.zeros(count, np.uint8), np.zeros(count, np.int8)
        )

    @classmethod
    def joined(cls, parts: Iterable["CellNumbers"], count: int) -> "CellNumbers":
        whole, start = cls.empty(count), 0
        for block in parts:
            whole._make_room(int(block.figures.max(initial=0)))
            for mine, theirs in zip(vars(whole).values(), vars(block).values(), strict=True):
                if theirs.any():  # whole numbers have no signs, marks or exponents to write
                    mine[start : start + len(theirs)] = theirs
            start += len(block.kind)
        return whole

    @property
    def known(self) -> Flags:
        return self.kind < Kind.WORD

    def take(self, where: Any) -> "CellNumbers":
        return CellNumbers(*(array[where] for array in vars(self).values()))

    def in_rows(self, width: int) -> "CellNumbers":
        return CellNumbers(*(array.reshape(-1, width) for array in vars(self).values()))

    def copy_of_part(self, rows: Indices, columns: Sequence[int]) -> "CellNumbers":
        """It is made a few rows at a time, and zeros are never written, so that they take no memory."""
        part = CellNumbers(*(np.zeros((len(rows), len(columns)), array.dtype) for array in vars(self).values()))
        chosen = np.array(columns)
        for block in blocks(len(rows), self.kind.shape[1], 16 * CELLS_AT_A_TIME):
            for name in ("negative", "figures", "exponent"):
                if (cells := getattr(self, name)[rows[block]].take(chosen, axis=1)).any():
                    getattr(part, name)[block] = cells
        return part

    def put(self, where: Any, other: "CellNumbers") -> None:
        self._make_room(int(other.figures.max(initial=0)))
        for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True):
            mine[where] = theirs

    def put_decimal(self, where: Any, number: Decimal, kind: int = Kind.WHOLE) -> None:
        sign, digits, exponent = number.normalize(EXACT).as_tuple()
        self._make_room(figures := int("".join(map(str, digits))))
        self.kind[where], self.negative[where] = kind, sign
        self.figures[where], self.exponent[where] = figures, exponent

    def _make_room(self, figures: int) -> None:
        self.figures = self.figures.astype(
            np.promote_types(self.figures.dtype, np.min_scalar_type(figures)), copy=False
        )

    def matrix(self, *, use_up: bool = False) -> DecimalMatrix:
        """With `use_up` it may write over these numbers, to save memory."""
        places, largest = -int(self.exponent.min(initial=0)), int(self.figures.max(initial=0))
        powers = [10**shift for shift in range(places + int(self.exponent.max(initial=0)) + 1)]
        if largest >= 2**64:
            return DecimalMatrix(self._scaled(np.array(powers, dtype=object), places), places)
        bound = largest * powers[-1]
        if bound >= MACHINE_LIMIT > largest:  # the most figures and the longest shift may be in different cells
            bound = int(max(abs(block).max() for _, block in self._blocks(np.array(powers, dtype=float), places)))
        if bound >= MACHINE_LIMIT:
            figures = self.figures.astype(np.uint64, copy=False)
            shifts = np.add(self.exponent, np.int8(places), out=self.exponent if use_up else None)
            return LongMatrix.shifted(figures, shifts, self.negative, places)
        narrowest = np.min_scalar_type(-bound - 1 if self.negative.any() or bound >= 2**32 else bound)
        factors = np.array([min(power, bound) for power in powers], dtype=narrowest)  # only zeros get a larger one
        has_room = use_up and self.figures.dtype == np.dtype(f"u{narrowest.itemsize}")
        return DecimalMatrix(self._scaled(factors, places, self.figures.view(narrowest) if has_room else None), places)

    def _scaled(self, powers: NDArray[Any], places: int, room: Integers | None = None) -> Integers:
        integers = np.empty(self.figures.shape, dtype=powers.dtype) if room is None else room
        for rows, block in self._blocks(powers, places):
            integers[rows] = block
        return integers

    def _blocks(self, powers: NDArray[Any], places: int) -> Iterator[tuple[slice, NDArray[Any]]]:
        """The numbers times 10**places, in the type of `powers`, a few rows at a time."""
        for rows in blocks(len(self.figures), self.figures.shape[1], CELLS_AT_A_TIME):
            block, negative = self.figures[rows].astype(powers.dtype), self.negative[rows]
            if len(powers) > 1:
                block *= powers.take(self.exponent[rows] + places)
            if negative.any():
                block *= 1 - 2 * negative.view(np.int8)
            yield rows, block
