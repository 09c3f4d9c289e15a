"""From lists, arrays and data frames to exact numbers. Nothing here changes what it is given."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain, starmap
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_model.errors import LabError
from perceptron_model.exact.borrowed_matrix import BorrowedMatrix
from perceptron_model.exact.float_matrix import FloatMatrix
from perceptron_model.exact.matrix import DecimalMatrix, blocks
from perceptron_model.exact.shortest import widened
from perceptron_model.problems.points import MAX_INPUTS, MAX_ROWS
from perceptron_model.tables.numbers import parse_rows
from perceptron_model.tables.sheet import MAX_CELLS
from perceptron_model.text import listed, quoted

Array = NDArray[Any]

ROWS_AT_A_TIME, NUMBERS_AT_A_TIME = 10_000, 1 << 17
LARGEST_FLOAT = 2.0**53  # below it, a whole number is exact as a float
PLAIN_TYPES = {float, int, bool, np.float64, np.int64, np.int32, np.uint8, np.bool_}
NOT_ROWS = "X must be rows of equal length, such as [[0, 1], [1, 0]]. Reshape your data: one point alone is [[0, 1]]"


def column_names(rows: Any) -> tuple[Any, ...] | None:
    """A data frame's. Lists and arrays have none."""
    return tuple(rows.columns) if hasattr(rows, "columns") else None


def exact_inputs(rows: Any, names: Sequence[Any] | None = None) -> DecimalMatrix:
    """A copy, which later changes to the rows do not reach. From a data frame it takes the named columns."""
    return _exactly(_parts(rows, names))


def borrowed_inputs(rows: Any, names: Sequence[Any] | None, singles_too: bool) -> DecimalMatrix:
    """For one look. An array of numbers is used as it stands, and no float in it is too small."""
    parts = _parts(rows, names)
    kinds = {part.dtype for part in parts}
    if all(kind == np.float64 or kind.kind in "iub" for kind in kinds) or (singles_too and kinds == {np.dtype("f4")}):
        array = parts[0] if len(parts) == 1 else np.concatenate([part.T for part in parts]).T
        matrix = BorrowedMatrix(array, lambda taken: _exactly([taken], tiny_too=True))
        if matrix.size < LARGEST_FLOAT:
            return matrix
    return _exactly(parts)


def _parts(rows: Any, names: Sequence[Any] | None) -> list[Array]:
    """Tables to stand side by side. Each keeps its own type, so that no whole number is rounded to a float."""
    if (present := column_names(rows)) is not None:
        parts = _parts_of_frame(rows, present, names or present)
    elif hasattr(rows, "toarray"):
        if np.prod(rows.shape) > MAX_CELLS:
            raise LabError(f"a sparse X is filled in with zeros, so it may have up to {MAX_CELLS:,} cells")
        parts = [rows.toarray()]
    else:
        parts = [np.asarray(rows) if hasattr(rows, "__array__") else _from_lists(rows)]
    if hasattr(rows, "recordmask") and np.any(rows.mask):
        raise LabError("X has masked values: fill them in, or leave their rows out")
    if any(part.ndim != 2 for part in parts):
        raise LabError(NOT_ROWS)
    shape = _shape(parts)
    if shape[0] and not shape[1]:
        raise LabError(f"X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.")
    if not 0 < shape[0] <= MAX_ROWS or shape[1] > MAX_INPUTS:
        raise LabError(f"X must have 1 to {MAX_ROWS:,} rows of 1 to {MAX_INPUTS:,} inputs")
    return [_plain(part.tolist(), part) if part.dtype == object else part for part in parts]


def _parts_of_frame(frame: Any, present: tuple[Any, ...], names: Sequence[Any]) -> list[Array]:
    if len(known := set(present)) < len(present):
        raise LabError("two columns of X have the same name")
    if absent := [quoted(str(name)) for name in names if name not in known]:
        raise LabError(f"X has no column {listed(absent)}")
    kinds = set(getattr(frame, "dtypes", ()))
    if not names or (names == present and len(kinds) == 1 and isinstance(kinds.pop(), np.dtype)):
        return [np.asarray(frame)]
    return [np.asarray(frame[name])[:, None] for name in names]


def _from_lists(rows: Any) -> Array:
    rows = list(rows) if isinstance(rows, Iterable) else None
    if rows and all(isinstance(row, np.ndarray) for row in rows):
        if len({(row.shape, row.dtype) for row in rows}) == 1:
            return np.array(rows)
    elif rows and set(map(type, rows)) <= {list, tuple} and len(set(map(len, rows))) == 1:
        return _plain(rows, None)
    return np.array([list(row) if isinstance(row, np.ndarray) else row for row in rows or [0]], dtype=object)


def _plain(rows: Sequence[Sequence[Any]], objects: Array | None) -> Array:
    """Floats, if they can hold these rows as they are."""
    with suppress(TypeError, ArithmeticError, struct.error), np.errstate(all="ignore"):
        # Adding them up is the quickest way to see that all are Python's own floats and whole numbers.
        if type(sum(map(sum, rows))) in (float, int) or set(map(type, chain.from_iterable(rows))) <= PLAIN_TYPES:
            floats = np.frombuffer(b"".join(starmap(struct.Struct(f"{len(rows[0])}d").pack, rows)))
            if floats.min(initial=0) > -LARGEST_FLOAT and floats.max(initial=0) < LARGEST_FLOAT:
                return floats.reshape(len(rows), len(rows[0]))
    return np.array(rows, dtype=object) if objects is None else objects


def _exactly(parts: Sequence[Array], tiny_too: bool = False) -> DecimalMatrix:
    """In the smallest form that holds them."""
    matrix = None
    if all(part.dtype.kind in "iub" or part.dtype in (np.float64, np.float32) for part in parts):
        matrix = _as_bytes(parts) or _as_floats(parts, tiny_too)
    return matrix or _written_out([column for part in parts for column in part.T])


def _in_blocks(parts: Sequence[Array], copy: Array) -> Iterator[tuple[Array, Array]]:
    """Each block of the parts, and its place in the copy."""
    first = 0
    for part in parts:
        for rows in blocks(len(part), part.shape[1], NUMBERS_AT_A_TIME):
            yield part[rows], copy[rows, first : first + part.shape[1]]
        first += part.shape[1]


def _shape(parts: Sequence[Array]) -> tuple[int, int]:
    return len(parts[0]), sum(part.shape[1] for part in parts)


def _as_bytes(parts: Sequence[Array]) -> DecimalMatrix | None:
    """Pixels and flags."""
    if not all(float(part.item(0)).is_integer() for part in parts):
        return None
    narrow = np.empty(_shape(parts), dtype=np.uint8)
    with np.errstate(invalid="ignore"):
        for block, place in _in_blocks(parts, narrow):
            place[:] = block
            if not (place == block).all():
                return None
    return DecimalMatrix(narrow, 0)


def _as_floats(parts: Sequence[Array], tiny_too: bool) -> DecimalMatrix | None:
    """None unless floats hold these numbers as they are, and all are sure to be within the limits."""
    floats, size = np.empty(_shape(parts)), 0.0
    for block, place in _in_blocks(parts, floats):
        place[:] = widened(block) if block.dtype == np.float32 else block
        # A float32 is quicker to look through, and underflows on any number that might have too many places.
        try:
            with np.errstate(under="ignore" if tiny_too else "raise", over="ignore"):
                rough = place.astype(np.float32)
        except FloatingPointError:
            return None
        size = max(float(rough.max()), -float(rough.min()), size)
        if not size < LARGEST_FLOAT:
            return None
    are_whole = all(part.dtype.kind != "f" for part in parts)
    return FloatMatrix(floats, 1.000001 * size + 1e-37, whole=are_whole)


def _written_out(columns: Sequence[Array]) -> DecimalMatrix:
    lines: list[str] = []
    for first in range(0, len(columns[0]), ROWS_AT_A_TIME):
        texts = [_shortest_decimals(column[first : first + ROWS_AT_A_TIME]) for column in columns]
        lines += map(" ".join, zip(*texts, strict=True))
    try:
        return parse_rows("\n".join(lines), len(columns))
    except LabError as error:
        raise LabError(f"X, {error}") from None


def _shortest_decimals(column: Array) -> list[str]:
    if column.dtype == np.float64 or column.dtype.kind in "iu":
        return list(map(repr, column.tolist()))
    return [_shortest_decimal(value) for value in column]


def _shortest_decimal(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if isinstance(value, complex | np.complexfloating):
        raise LabError(f"Complex data not supported: X holds {quoted(str(value))}")
    if not isinstance(value, float | int | Decimal | Real):
        raise LabError(f"X holds {quoted(str(value))}, which is of type {type(value).__name__} and not a number")
    return str(value)
