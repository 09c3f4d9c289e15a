"""Reading the files that a SOURCE or a flag names: tables of data, and saved work."""

import os
import re
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron_model.errors import LabError
from perceptron_model.problems.problem import Problem
from perceptron_model.runs.run import Run
from perceptron_model.saved import document
from perceptron_model.saved.desk import Desk
from perceptron_model.tables.choices import Choices
from perceptron_model.text import counted, plain

if TYPE_CHECKING:
    from perceptron_model.tables.table import Table

# The readers are imported where they are used, so that a built-in problem opens without them.

STANDARD_INPUT = "-"


def is_saved_work(content: bytes, name: str) -> bool:
    start = content[:65536].replace(b"\0", b"")  # so that the keys show in UTF-16 too
    keys = re.findall(rb"(?m)^\W{0,4}(version|inputs|points) *=", start)
    return name.lower().endswith(".toml") or (b"version" in keys and len(set(keys)) > 1)


def read_source(source: str) -> tuple[bytes, str]:
    """A file's content, and the name to call it by."""
    from perceptron_model.files.disk import read_file, read_stream

    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise LabError("standard input is closed")
        return read_stream(sys.stdin.buffer, "standard input"), "standard input"
    return read_file(source), os.path.basename(source)


def table_in(content: bytes, choices: Choices, name: str) -> "Table":
    from perceptron_model.tables.table import read_table

    return read_table(content, name, choices)


def from_table(table: "Table", choices: Choices) -> Problem:
    from perceptron_model.tables.importing import to_problem

    return to_problem(*with_label_file(table, choices, choices.label_file), table.name)


def with_label_file(table: "Table", choices: Choices, source: str | None) -> tuple["Table", Choices]:
    """The table with the labels of another file, if one is named, and the choices that are left to make."""
    from perceptron_model.tables.label_file import with_labels

    if source is None:
        return table, choices
    return with_labels(table, *read_source(source), choices.label), replace(choices, label=None)


def chosen_again(built_in: Problem, content: bytes, choices: Choices) -> Problem:
    """Other inputs or classes of a built-in problem, with its settings. Its last note is the credit for the data."""
    if choices.label_file is not None:
        raise LabError(f"{built_in.name} has labels of its own; for those of a test file, give --test-label-file")
    choices = Choices(choices.label, choices.features, choices.positive, choices.negative)  # the rest is for --test
    if choices == Choices():
        return built_in
    if replace(choices, features=None) == Choices() and len(built_in.points.classes) == 2:
        choices = replace(choices, positive=built_in.points.classes[True])
    problem = from_table(table_in(content, choices, built_in.name), choices)
    return replace(problem, settings=built_in.settings, notes=(*problem.notes, built_in.notes[-1]))


def open_saved(content: bytes, name: str, every_pass: bool = False) -> tuple[Run, Desk]:
    from perceptron_model.files.decoding import decode

    return document.loads_with_desk(decode(content, name), name, every_pass=every_pass)


def with_test_points(problem: Problem, source: str, choices: Choices) -> Problem:
    from perceptron_model.tables.second_file import read_test_points
    from perceptron_model.tables.table import read_table

    content, name = read_source(source)
    if not is_saved_work(content, name):
        table = read_table(content, name, choices, for_test=True)
        test, notes = read_test_points(*with_label_file(table, choices, choices.test_label_file), problem.points)
        return replace(problem, test=test, notes=problem.notes + notes)
    test = open_saved(content, name)[0].problem.points
    if (test.names, test.classes) != (problem.points.names, problem.points.classes):
        raise LabError(f"test: {plain(name)} does not have the same inputs and classes as {problem.name}")
    return replace(problem, test=test, notes=(*problem.notes, f"Test: {counted(len(test), 'point')} of {plain(name)}."))
