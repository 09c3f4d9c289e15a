"""Opening a SOURCE: a built-in problem, saved work, a data file, or `-` for standard input."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

import numpy as np

from perceptron_model.errors import LabError
from perceptron_model.learners.registry import learner_class, made_to_fit, with_flags
from perceptron_model.problems.problem import Problem
from perceptron_model.runs.run import Run
from perceptron_model.saved.desk import CLEAR_DESK, Desk
from perceptron_model.sources import catalogue
from perceptron_model.sources.reading import (
    STANDARD_INPUT,
    chosen_again,
    from_table,
    is_saved_work,
    open_saved,
    read_source,
    table_in,
    with_test_points,
)
from perceptron_model.tables.choices import Choices
from perceptron_model.text import plain, quoted, suggestion

NO_CHOICES = Choices()


@dataclass(frozen=True)
class Changes:
    """What is asked for on top of the source. Any of it starts saved work afresh."""

    settings: Mapping[str, str] = field(default_factory=dict)  # as typed
    test: str | None = None  # another source, with the points to test on
    holdout: Decimal | None = None
    picture: tuple[int, int] | None = None  # width and height, if the inputs are pixels


NO_CHANGES = Changes()


def open_source(
    source: str, choices: Choices = NO_CHOICES, changes: Changes = NO_CHANGES, *, every_pass: bool = False
) -> Run:
    return open_with_desk(source, choices, changes, every_pass=every_pass)[0]


def open_with_desk(source: str, choices: Choices, changes: Changes, *, every_pass: bool = False) -> tuple[Run, Desk]:
    opened, desk = open_unchanged(source, choices, changes, every_pass)
    if isinstance(opened, Run) and changes == NO_CHANGES:
        return opened, desk
    problem = opened.problem if isinstance(opened, Run) else opened
    return Run.of(changed(problem, choices, changes, redraw=catalogue.has(source)), every_pass=every_pass), desk


def open_unchanged(
    source: str, choices: Choices, changes: Changes, every_pass: bool = False
) -> tuple[Problem | Run, Desk]:
    """Saved work comes as a run, and anything else as a problem."""
    if changes.test is not None and changes.holdout is not None:
        raise LabError("give --test or --holdout, not both")
    if not (catalogue.has(source) or source == STANDARD_INPUT or os.path.lexists(os.path.expanduser(source))):
        raise not_found(source)
    content, name = (None, source) if catalogue.has(source) else read_source(source)
    if content is not None and not is_saved_work(content, name):
        table = table_in(content, choices, name)
        del content  # a large file's bytes make way for its numbers
        problem = from_table(table, choices)
    elif choices != NO_CHOICES and (built_in := catalogue.table_of(source)):
        problem = chosen_again(catalogue.load(source), built_in, choices)
    elif (
        choices != NO_CHOICES
        and choices == Choices(positive=choices.positive, negative=choices.negative)
        and (two := two_of_many(source, content, name, choices))
    ):
        problem = two
    elif choices != NO_CHOICES and changes.test is None:
        flag = next(key for key, value in vars(choices).items() if value is not None)
        raise LabError(
            f"--{flag.replace('_', '-')} is for data files; {plain(name)} already has its inputs and classes"
        )
    elif content is None:
        problem = catalogue.load(source)
    else:
        return open_saved(content, name, every_pass)
    return problem, CLEAR_DESK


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


def two_of_many(source: str, content: bytes | None, name: str, choices: Choices) -> Problem | None:
    """A built-in problem or saved work with many classes, as one class against another or against the rest."""
    from perceptron_model.tables.classes import Classes

    problem = catalogue.load(source) if content is None else open_saved(content, name)[0].problem
    if not problem.points.has_many_classes:
        return None
    names = problem.points.classes
    quiet, firing, _ = Classes(names, np.arange(len(names))).sides(choices.positive, choices.negative)
    return problem.with_two_classes(names.index(firing), names.index(quiet) if quiet in names else None)


def changed(problem: Problem, choices: Choices, changes: Changes, *, redraw: bool = False) -> Problem:
    """With `redraw`, points that come from the seed are drawn again for a new one."""
    if changes.picture:
        problem = replace(problem, picture=changes.picture)
    if changes.settings:
        problem = with_flags(problem, changes.settings)
        if redraw and problem.drawn and "seed" in changes.settings:
            problem = catalogue.drawn_again(problem)
    problem = with_tests(problem, choices, changes)
    if problem.points.has_many_classes and "tie" in changes.settings:  # even the default would mislead
        raise learner_class(problem).objection_to("tie")
    return made_to_fit(problem, changes.settings)


def with_tests(problem: Problem, choices: Choices, changes: Changes) -> Problem:
    if changes.holdout is not None:
        if problem.test is not None:
            raise LabError(f"holdout: {problem.name} already has points that are kept out of training")
        return problem.with_holdout(changes.holdout)
    return problem if changes.test is None else with_test_points(problem, changes.test, choices)
