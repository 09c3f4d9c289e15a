"""TOML values for saved work: reading them with errors that name the key, and writing them compactly."""

import textwrap
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from perceptron_model.errors import LabError
from perceptron_model.text import plain, quoted, suggestion

Kind = TypeVar("Kind")

KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


class Section:
    """One table of the file. Each getter checks the type of what it gives."""

    def __init__(self, values: Mapping[str, Any], keys: Collection[str], path: str = "") -> None:
        self.values, self.path = values, path
        for key in values:
            if key not in keys:
                raise LabError(f"unknown key {quoted(path + key)}{suggestion(key, keys)}")

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, key: str, complaint: str) -> LabError:
        return LabError(f"{self.path}{key} {complaint}")

    def get(self, key: str, kind: type[Kind], default: Kind | None = None) -> Kind:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(key, "is missing")
        if type(value) is not kind:
            raise self.error(key, f"must be {KINDS[kind]}")
        return value

    def section(self, key: str, keys: Collection[str]) -> "Section":
        return Section(self.get(key, dict, {}), keys, f"{self.path}{key}.")

    def count(self, key: str, default: int | None = 0) -> int:
        value = self.get(key, int, default)
        if not 0 <= value < 10**15:
            raise self.error(key, "must be a count, from 0")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        items = self.get(key, list, [])
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, "must be a list of texts in quotes")
        return tuple(map(plain, items))

    def numbers(self, key: str) -> list[Decimal]:
        return [self.number(key, item) for item in self.get(key, list)]

    def number(self, key: str, value: object) -> Decimal:
        if isinstance(value, bool) or not isinstance(value, int | Decimal) or not Decimal(value).is_finite():
            raise self.error(key, f"holds {quoted(str(value))}, which is not a number")
        return Decimal(value)


def inline(value: object) -> str:
    """A value on one line. Reading it and writing it again gives the same text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        import json  # only for writing, so the first screen need not wait for it

        return json.dumps(plain(value), ensure_ascii=False)  # with no control codes, a JSON string is a TOML string
    if isinstance(value, float):
        return str(Decimal(str(value)))  # the shortest digits that give back the same bits
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {inline(item)}' for key, item in value.items())} }}"
    return str(value)


def assignments(values: Mapping[str, Any]) -> str:
    """A line for each value. A long list is spread over several."""
    lines = []
    for key, value in values.items():
        text = inline(value)
        if isinstance(value, list | tuple) and len(text) > 100:
            if isinstance(value[0], str):
                text = "[\n" + "".join(f"    {inline(item)},\n" for item in value) + "]"
            else:
                items = " ".join(inline(item).replace(" ", "") + "," for item in value)
                text = (
                    "[\n"
                    + textwrap.fill(
                        items,
                        100,
                        initial_indent="    ",
                        subsequent_indent="    ",
                        break_long_words=False,
                        break_on_hyphens=False,
                    )
                    + "\n]"
                )
        lines.append(f"{key} = {text}\n")
    return "".join(lines)
