"""Decimals too long for int64, such as the 17 digits of a float written in full.

Millions of Python integers are slow to make, and training needs few of them: floats find the mistakes, and their
exact totals can be had another way. So these numbers stay as they were read until someone asks for `integers`.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from perceptron_model.exact.decimals import Numbers, to_decimals
from perceptron_model.exact.matrix import DecimalMatrix, Flags, Floats, Indices, Integers, blocks


class LongMatrix(DecimalMatrix):
    as_bytes = None

    def __init__(self, figures: NDArray[np.uint64], picks: Integers, factors: Integers, places: int) -> None:
        """Each of `integers` is `figures[row, column] * factors[picks[row, column]]`."""
        self.figures, self.picks, self.factors, self.places = figures, picks, factors, places
        self.shape = figures.shape

    @classmethod
    def shifted(cls, figures: NDArray[np.uint64], shifts: Integers, negative: Flags, places: int) -> "LongMatrix":
        """Each of `integers` is ±figures × 10**shift. It may write over the shifts, of which there can be millions."""
        powers = [10**shift for shift in range(int(shifts.max(initial=0)) + 1)]
        factors = np.array([sign * power for power in powers for sign in (1, -1)], dtype=object)
        picks = shifts.astype(np.min_scalar_type(-len(factors)), copy=False)
        picks *= 2
        picks += negative
        return cls(figures, picks, factors, places)

    @cached_property
    def integers(self) -> Integers:  # type: ignore[override]
        integers: Integers = self.figures * self.factors[self.picks]
        return integers

    @cached_property
    def floats(self) -> Floats:
        floats: Floats = np.ascontiguousarray((self.factors / 10**self.places).astype(np.float64)[self.picks])
        floats *= self.figures
        return floats

    def row(self, index: int) -> Numbers:
        return to_decimals(self.figures[index] * self.factors[self.picks[index]], self.places)

    def take(self, rows: Indices | Flags) -> "LongMatrix":
        return LongMatrix(self.figures[rows], self.picks[rows], self.factors, self.places)

    def columns(self, which: slice | list[int]) -> "LongMatrix":
        return LongMatrix(self.figures[:, which], self.picks[:, which], self.factors, self.places)

    def total(self, rows: Indices, times: Integers) -> Numbers:
        """Add up the figures that share a column and a factor, so few bits at a time that nothing can overflow."""
        bits = 62 - int(np.abs(times).sum(dtype=np.float64)).bit_length()
        if len(rows) < len(self.factors) or bits < 8:
            each_block = (times[b].astype(object) @ self.take(rows[b]).integers for b in blocks(len(rows), self.width))
            return to_decimals(sum(each_block, np.zeros(self.width, dtype=object)), self.places)
        shifts = range(0, 64, bits)
        parts = np.zeros((len(shifts), len(self.factors) * self.width), dtype=np.int64)
        for block in blocks(len(rows), self.width):
            figures, picks = self.figures[rows[block]], self.picks[rows[block]]  # `take` would copy a view whole
            groups = (picks * np.intp(self.width) + np.arange(self.width)).ravel()
            each = times[block].repeat(self.width)
            for part, shift in zip(parts, shifts, strict=True):
                np.add.at(part, groups, (figures.ravel() >> shift & (1 << bits) - 1).view(np.int64) * each)
        totals = np.array([1 << shift for shift in shifts], dtype=object) @ parts.astype(object)
        return to_decimals(self.factors @ totals.reshape(-1, self.width), self.places)
