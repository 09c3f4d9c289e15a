"""Points in saved work: a line for each, with its inputs and then its label."""

import re

import numpy as np

from perceptron_model.errors import LabError
from perceptron_model.exact import show
from perceptron_model.files.numbers import parse_rows
from perceptron_model.matrix import DecimalMatrix, Integers, largest
from perceptron_model.points import MAX_INPUTS, MAX_ROWS, Points, default_names

NUMBERS_AT_A_TIME = 50_000  # few enough to stay in the processor's cache
DIGITS_AT_A_TIME = 9  # they fit in 32 bits, where division is quick


def read_points(text: str, names: tuple[str, ...], classes: tuple[str, str]) -> Points:
    """With no names, the first line shows how many inputs there are."""
    if "#" in text:
        text = re.sub("#.*", "", text)
    if not names:
        first_line = re.search(r"\S.*", text)
        names = default_names(len(first_line[0].replace(",", " ").split()) - 1 if first_line else 2)
    if not 1 <= len(names) <= MAX_INPUTS:
        raise LabError(f"a line has 1 to {MAX_INPUTS:,} inputs and then a label")
    rows = parse_rows(text, len(names) + 1)
    if len(rows) > MAX_ROWS:
        raise LabError(f"there are {len(rows):,} points, and the limit is {MAX_ROWS:,}")
    labels, one = rows.integers[:, -1], 10**rows.places
    for index in np.flatnonzero((labels != 0) & (abs(labels) != one)).tolist():
        raise LabError(f"point {index + 1:,} ends in {show(rows.row(index)[-1])}, but a label is 1 (fires) or 0")
    return Points(DecimalMatrix(np.ascontiguousarray(rows.integers[:, :-1]), rows.places), labels > 0, names, classes)


def write_points(points: Points) -> str:
    rows = DecimalMatrix.join([points.inputs, DecimalMatrix(points.labels[:, None].astype(np.int64), 0)], axis=1)
    step = NUMBERS_AT_A_TIME // rows.width
    return "".join(spell_out(rows.integers[start : start + step], rows.places) for start in range(0, len(rows), step))


def spell_out(integers: Integers, places: int) -> str:
    """What `show` would write for each number, a row to a line, at the speed that millions of them need.

    Every number gets the same slots: a sign, digits, a point, digits and a separator. Unused slots are then dropped.
    """
    whole = max(1, len(str(largest(integers))) - places)
    digits = digits_of(np.abs(integers.ravel()), whole + places)
    leading = np.logical_or.accumulate(digits[:whole] > 0)
    leading[-1] = True
    trailing = np.logical_or.accumulate(digits[whole:][::-1] > 0)[::-1]
    slots = np.zeros((whole + places + 4, integers.size), dtype=np.uint8)
    slots[0] = (integers.ravel() < 0) * ord("-")
    slots[1 : whole + 1] = (digits[:whole] + ord("0")) * leading
    slots[whole + 1] = trailing.any(axis=0) * ord(".")
    slots[whole + 2 : -2] = (digits[whole:] + ord("0")) * trailing
    slots[-2], slots[-1] = b", "
    line_ends = slice(integers.shape[1] - 1, None, integers.shape[1])
    slots[-2, line_ends], slots[-1, line_ends] = b"\n\0"
    return slots.T.tobytes().translate(None, b"\0").decode()


def digits_of(sizes: Integers, count: int) -> Integers:
    """A row for each digit, the most significant first."""
    digits = np.empty((count, len(sizes)), dtype=np.uint8)
    for place in range(count):
        if place % DIGITS_AT_A_TIME == 0:
            group, sizes = (sizes % 10**DIGITS_AT_A_TIME).astype(np.uint32), sizes // 10**DIGITS_AT_A_TIME
        rest = group // 10
        digits[-1 - place], group = group - 10 * rest, rest
    return digits
