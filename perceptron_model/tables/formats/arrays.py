"""Arrays from numpy or MATLAB: which of them hold the points and the labels, and their rows as cells."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_model.errors import LabError
from perceptron_model.exact.matrix import blocks
from perceptron_model.problems.points import default_names
from perceptron_model.tables.formats.array_files import Arrays, load_arrays
from perceptron_model.tables.sheet import NOT_TEXT, Sheet, check_shape, joined
from perceptron_model.text import listed, plain

CELLS_AT_A_TIME = 1 << 15
TEST = re.compile(r"(?i)test|tst")
VALIDATION = re.compile(r"(?i)val(?!ue)")
LABELS = re.compile(r"(?i)^y|(_|\b)y$|label|target|class")


def read_arrays(content: bytes, for_test: bool) -> Sheet:
    arrays = {plain(name): array for name, array in load_arrays(content).items() if array.ndim and array.size > 1}
    if len(arrays) == 1 and (fields := (array := next(iter(arrays.values()))).dtype.names):
        check_shape(array.size, len(fields))
        columns = [_lines(array[field].reshape(array.size, -1)[:, :1]) for field in fields]
        return Sheet(list(enumerate(map("\t".join, zip(*columns, strict=True)), 1)), NOT_TEXT, names=fields)
    arrays = {name: array for name, array in arrays.items() if array.dtype.kind in "biufUS"}
    points_name, labels_name = _choose(_for_one_purpose(arrays, for_test))
    used = [name for name in (points_name, labels_name) if name is not None]
    points, labels = arrays[points_name], None if labels_name is None else _as_list(arrays[labels_name])
    notes = []
    if labels is not None and len(points) != len(labels):
        points = np.moveaxis(points, -1, 0)
        notes.append(f"Took each column of {points_name} for a point, since {labels_name} has a label for each.")
    if unused := [name for name in arrays if name not in used]:
        advice = "" if for_test or not _held_back(arrays) else " Give this file to --test as well, to test on its own."
        notes.append(f"Read {' and '.join(used)}, and not {listed(unused)}.{advice}")

    width = math.prod(points.shape[1:])
    check_shape(len(points), width + 1)
    sides = [side for side in points.shape[1:] if side > 1]
    picture = (sides[1], sides[0]) if len(sides) == 2 else None
    rows = _lines(points.reshape(len(points), width))
    if labels is None:
        return Sheet(list(enumerate(rows, 1)), NOT_TEXT, notes, [""] * width, picture=picture)
    rows = map("\t".join, zip(rows, _lines(labels.reshape(-1, 1)), strict=True))
    names = [*default_names(width), str(labels_name)]
    return Sheet(list(enumerate(rows, 1)), NOT_TEXT, notes, names, labelled=True, picture=picture)


def _held_back(arrays: Arrays) -> Arrays:
    testing = {name: array for name, array in arrays.items() if TEST.search(name)}
    return testing or {name: array for name, array in arrays.items() if VALIDATION.search(name)}


def _for_one_purpose(arrays: Arrays, for_test: bool) -> Arrays:
    """One file may hold X_train, y_train, X_test and y_test."""
    training = {name: array for name, array in arrays.items() if not (TEST.search(name) or VALIDATION.search(name))}
    return (_held_back(arrays) or training) if for_test else (training or _held_back(arrays))


def _choose(arrays: Arrays) -> tuple[str, str | None]:
    """The names of the points and of their labels: the one pair whose shapes fit, or a lone table."""
    pairs = [
        (points, labels)
        for labels in arrays
        if (count := len(_as_list(arrays[labels])))
        for points, array in arrays.items()
        if points != labels and count in (array.shape[0], array.shape[-1]) and array.dtype.kind not in "US"
    ]
    pairs = [pair for pair in pairs if LABELS.search(pair[1])] or pairs
    pairs = [pair for pair in pairs if pair[0].lower().startswith("x")] or pairs
    if len(pairs) == 1:
        return pairs[0]
    if len(arrays) == 1:
        return next(iter(arrays)), None
    shapes = listed([f"{name} ({'×'.join(map(str, array.shape))})" for name, array in arrays.items()])
    cause = f"there is no telling points and labels among {shapes}" if arrays else "it holds no array of numbers"
    raise LabError(f"{cause}: save the points as X, and a label for each as y")


def _as_list(labels: NDArray[Any]) -> NDArray[Any]:
    """Labels as a row, a column, or rows that each hold a single 1. Any other array gives none."""
    if labels.size == max(labels.shape):
        return labels.ravel()
    one_in_each = labels.ndim == 2 and labels.dtype.kind in "biuf" and np.count_nonzero(labels) == len(labels)
    return np.nonzero(labels)[1] if one_in_each and (labels.max(axis=1) == 1).all() else np.zeros(0)


def _lines(table: NDArray[Any]) -> Iterator[str]:
    """Pictures and counts repeat a few values, so each different one is written out once."""
    for rows in blocks(len(table), table.shape[1], CELLS_AT_A_TIME):
        block = table[rows]
        values, which = np.unique(block, return_inverse=True)
        yield from map("\t".join, np.array(_written(values), dtype=object)[which].reshape(block.shape).tolist())


def _written(values: NDArray[Any]) -> list[str]:
    """A float means its shortest decimal, as it does in the Python interface."""
    if values.dtype.kind == "S":
        values = np.strings.decode(values, errors="replace")
    if values.dtype.kind == "U":
        return [joined([text]) for text in values.tolist()]
    if values.dtype.kind == "f":
        return [str(value).removesuffix(".0") for value in (values.tolist() if values.itemsize == 8 else values)]
    return [str(int(value)) for value in values.tolist()]
