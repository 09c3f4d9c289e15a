"""From the caller's labels to classes, and back. They are matched as in a data file."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_model.errors import LabError
from perceptron_model.exact.matrix import Indices
from perceptron_model.problems.points import MAX_CLASSES, Labels
from perceptron_model.tables.choices import Ambiguous
from perceptron_model.tables.classes import Classes, Sides
from perceptron_model.tables.packed import places_among
from perceptron_model.text import listed, quoted

FEW_LABELS = 16  # quicker to pick out one by one than to look up


class Column(NamedTuple):
    """Row i has the label `distinct[which[i]]`."""

    distinct: Sequence[Any]
    which: NDArray[Any]
    classes: Classes  # with a row for each distinct label


def read_column(labels: Any, count: int | None) -> Column:
    array = np.asarray(labels) if hasattr(labels, "__array__") else np.asarray(labels, dtype=object)
    count = array.size if count is None else count
    if array.shape not in ((count,), (count, 1)):
        raise LabError(f"y should be a 1d array or a list, with one label for each of the {count:,} rows of X")
    distinct, which = _picked_out(array.ravel()) or _looked_up(array.ravel().tolist())
    classes = _classes(tuple(map(text_of, distinct)))
    for place, label in enumerate(distinct):
        if classes.missing[place] or (isinstance(label, float) and math.isinf(label)):
            raise LabError(f"y has no label for row {int((which == place).argmax()) + 1:,}, only {quoted(str(label))}")
    return Column(distinct, which, classes)


def _picked_out(labels: NDArray[Any]) -> tuple[list[Any], NDArray[np.uint8]] | None:
    distinct, which, left = [], np.zeros(len(labels), dtype=np.uint8), np.ones(len(labels), dtype=bool)
    for _ in range(FEW_LABELS if labels.dtype.kind in "biufU" and len(labels) else 0):
        first = left.argmax()
        distinct.append(labels.item(first))
        left &= labels != labels[first]
        if not np.count_nonzero(left):
            return distinct, which
        which += left
    return None


def _looked_up(labels: list[Any]) -> tuple[list[Any], Indices]:
    places: dict[Any, int] = {}
    try:
        which = places_among(labels, places)
    except TypeError:
        raise LabError("each label in y must be one number or word") from None
    return list(places), which


@lru_cache(maxsize=4)  # cross-validation meets the same few again and again
def _classes(texts: tuple[str, ...]) -> Classes:
    return Classes(texts, np.arange(len(texts)))


def text_of(label: object) -> str:
    """In Python, True and 1 are the same label."""
    return "" if label is None else str(int(label) if isinstance(label, bool | np.bool_) else label).strip()


class Labelling:
    """The classes in the learner's order: the quiet one and the one that fires, or three or more."""

    def __init__(self, column: Column, positive: object) -> None:
        classes = column.classes
        self.sides: Sides | None = None
        if positive is None and len(classes) > 2:
            _check_many(column)
            self.names = tuple(classes.listing)
        else:
            self.sides = _sides(classes, positive)
            self.names = self.sides[:2]
        self.classes = _as_given(self.names, column)

    def places(self, column: Column) -> NDArray[np.int8]:
        """Each row's class, or -1 if it has none of them."""
        places = column.classes.places_in(self.names).astype(np.int8)
        if self.sides and self.sides.others != "left out":
            places[places < 0] = self.sides.others == "fire"
        if len(places) == 2:  # as usual, and a sum is quicker than looking each row up
            summed: NDArray[np.int8] = places[0] + (places[1] - places[0]) * column.which.astype(np.int8)
            return summed
        return places.take(column.which)

    def for_learning(self, column: Column) -> Labels:
        places = self.places(column)
        if places.min() < 0:
            label = text_of(column.distinct[column.which[places.argmin()]])
            raise LabError(f"y has the label {quoted(label)}, but the classes are {listed(self.names)}")
        return places.view(bool) if self.sides else places.astype(np.intp)

    @cached_property
    def array(self) -> NDArray[Any]:
        return np.array(self.classes)

    @cached_property
    def sorting(self) -> Indices:
        """The learner's classes in the order that scikit-learn expects."""
        return self.array.argsort()


def _as_given(names: Sequence[str], column: Column) -> tuple[Any, ...]:
    """Each class as the caller first wrote it. Numbers are never mixed with words."""
    given = dict(zip(column.classes.places_in(names).tolist()[::-1], column.distinct[::-1], strict=True))
    labels = [given[place] if place in given else _made_up(name, column.distinct) for place, name in enumerate(names)]
    is_mixed = len({isinstance(label, str) for label in labels}) > 1
    return tuple(map(str, labels) if is_mixed else labels)


def _made_up(name: str, others: Sequence[Any]) -> Any:
    """For a class that has no label of its own: `not jay` among words, and a spare number among numbers."""
    if not all(isinstance(label, Number | np.bool_) for label in others):
        return name
    if name in ("0", "1"):
        return name == "1" if isinstance(others[0], bool | np.bool_) else int(name)
    return min(-1, math.floor(min(others)) - 1)


def _sides(classes: Classes, positive: object) -> Sides:
    try:
        return classes.sides(None if positive is None else text_of(positive), None)
    except Ambiguous as error:
        raise LabError(f"say which label fires with positive=, from {listed(error.candidates)}") from None


def _check_many(column: Column) -> None:
    classes, cure = column.classes, "or say which label fires with positive="
    if any(isinstance(label, float | np.floating) and label % 1 for label in column.distinct):
        raise LabError(f"y looks like a continuous measurement: give classes as words or whole numbers, {cure}")
    if len(classes) > MAX_CLASSES:
        raise LabError(f"y has {len(classes):,} different labels: give up to {MAX_CLASSES} classes, {cure}")
