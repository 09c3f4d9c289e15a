"""Opening a SOURCE: a built-in problem, saved work, a data file, or `-` for standard input."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from perceptron_model import catalogue
from perceptron_model.errors import LabError
from perceptron_model.files import saved
from perceptron_model.files.choices import Choices
from perceptron_model.problem import Problem
from perceptron_model.text import counted, plain, quoted, suggestion
from perceptron_model.training import Run, learner_for

# The readers of files are imported where they are used, so that a built-in problem opens without them.

STANDARD_INPUT = "-"
NO_CHOICES = Choices()


@dataclass(frozen=True)
class Changes:
    """What is asked for on top of the source. Any of it starts saved work afresh."""

    settings: Mapping[str, str] = field(default_factory=dict)  # as typed
    test: str | None = None  # another source, with the points to test on
    holdout: Decimal | None = None


NO_CHANGES = Changes()


def is_saved_work(content: bytes, name: str) -> bool:
    start = content[:65536].replace(b"\0", b"")  # so that the keys show in UTF-16 too
    keys = re.findall(rb"(?m)^\W{0,4}(version|inputs|points) *=", start)
    return name.lower().endswith(".toml") or (b"version" in keys and len(set(keys)) > 1)


def open_source(
    source: str, choices: Choices = NO_CHOICES, changes: Changes = NO_CHANGES, *, every_pass: bool = False
) -> Run:
    if changes.test is not None and changes.holdout is not None:
        raise LabError("give --test or --holdout, not both")
    if not (catalogue.has(source) or source == STANDARD_INPUT or os.path.lexists(os.path.expanduser(source))):
        raise not_found(source)
    content, name = (None, source) if catalogue.has(source) else read_source(source)
    if content is not None and not is_saved_work(content, name):
        problem = from_table(content, choices, name)
    elif choices != NO_CHOICES and (table := catalogue.table_of(source)):
        problem = chosen_again(catalogue.load(source), table, choices)
    elif choices != NO_CHOICES and changes.test is None:
        flag = next(key for key, value in vars(choices).items() if value is not None)
        raise LabError(f"--{flag} is for data files; {plain(name)} already has its inputs and classes")
    elif content is None:
        problem = catalogue.load(source)
    else:
        run = open_saved(content, name, every_pass)
        if changes == NO_CHANGES:
            return run
        problem = run.problem
    return Run(learner_for(changed(problem, choices, changes)), every_pass=every_pass)


def from_table(content: bytes, choices: Choices, name: str) -> Problem:
    from perceptron_model.files.importing import to_problem
    from perceptron_model.files.table import read_table

    return to_problem(read_table(content, name), choices, name)


def chosen_again(built_in: Problem, table: bytes, choices: Choices) -> Problem:
    """Other inputs or classes of a built-in problem, with its settings. Its last note is the credit for the data."""
    if choices.label is None and choices.positive is None and choices.negative is None:
        choices = replace(choices, positive=built_in.points.classes[True])
    problem = from_table(table, choices, built_in.name)
    return replace(problem, settings=built_in.settings, notes=(*problem.notes, built_in.notes[-1]))


def open_saved(content: bytes, name: str, every_pass: bool = False) -> Run:
    from perceptron_model.files.decoding import decode

    return saved.loads(decode(content, name), name, every_pass=every_pass)


def read_source(source: str) -> tuple[bytes, str]:
    """A file's content, and the name to call it by."""
    from perceptron_model.files.disk import read_file, read_stream

    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise LabError("standard input is closed")
        return read_stream(sys.stdin.buffer, "standard input"), "standard input"
    return read_file(source), os.path.basename(source)


def not_found(source: str) -> LabError:
    folder, name = os.path.split(source)
    try:
        neighbours = os.listdir(os.path.expanduser(folder) or ".")
    except OSError:
        neighbours = []
    if folder or "." in name:
        return LabError(f"there is no file '{plain(source)}'{suggestion(name, neighbours)}")
    hint = suggestion(name, [*catalogue.NAMES, *neighbours]) or "; 'perceptron list' names the built-in ones"
    return LabError(f"there is no built-in problem or file called {quoted(source)}{hint}")


def changed(problem: Problem, choices: Choices, changes: Changes) -> Problem:
    if changes.settings:
        problem = problem.with_settings(problem.settings.with_flags(changes.settings))
    if changes.holdout is not None:
        if problem.test is not None:
            raise LabError(f"holdout: {problem.name} already has points that are kept out of training")
        return problem.with_holdout(changes.holdout)
    return problem if changes.test is None else with_test_points(problem, changes.test, choices)


def with_test_points(problem: Problem, source: str, choices: Choices) -> Problem:
    from perceptron_model.files.importing import test_points
    from perceptron_model.files.table import read_table

    content, name = read_source(source)
    if not is_saved_work(content, name):
        test, notes = test_points(read_table(content, name), choices, problem)
        return replace(problem, test=test, notes=problem.notes + notes)
    test = open_saved(content, name).problem.points
    if (test.names, test.classes) != (problem.points.names, problem.points.classes):
        raise LabError(f"test: {plain(name)} does not have the same inputs and classes as {problem.name}")
    return replace(problem, test=test, notes=(*problem.notes, f"Test: {counted(len(test), 'point')} of {plain(name)}."))
