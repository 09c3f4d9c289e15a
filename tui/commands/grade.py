"""`perceptron grade`: mark a whole class."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from perceptron_model.text import counted, plain
from tui.commands.progress import Progress

if TYPE_CHECKING:
    from perceptron_model.homework.grading import Grade

NAME_WIDTH = 40  # a longer name pushes its own row along, and no other


@click.command("grade", short_help="Mark a class's homework, and write a CSV of the marks.")
@click.argument("folder", metavar="DIR")
def command(folder: str) -> None:
    """Mark each student's answers.txt in DIR, which worksheet wrote. Print a table, and write DIR/grades.csv."""
    from perceptron_model.homework.grading import grade_class, write_grades

    root = Path(os.path.expanduser(folder))
    with Progress(lambda: "marking"):
        grades = grade_class(root)
    counts = ", ".join(f"{count:,} {status}" for status, count in Counter(grade.status for grade in grades).items())
    try:
        path = write_grades(root, grades)  # first, in case the table's reader stops early
    finally:
        print("\n".join([*table(grades), "", f"{counted(len(grades), 'student')}: {counts}."]))
    print(f"The marks are in {plain(str(path))}.")


def table(grades: Sequence["Grade"]) -> Iterator[str]:
    from rich.cells import cell_len

    namesakes = Counter(grade.entry.student.name for grade in grades)
    rows = [("student", "mark", "status", "")]
    for grade in grades:
        name, number, email = grade.entry.student
        shown = name if namesakes[name] == 1 else f"{name} ({number or email or grade.entry.code})"
        mark = "" if grade.earned is None else f"{grade.earned}/{grade.possible}"
        slip = grade.cause and f"update {grade.first_wrong_update}: {grade.cause}"
        rows.append((shown, mark, grade.status, "" if grade.status == "incomplete" else slip or grade.note))
    width = min(NAME_WIDTH, max(cell_len(row[0]) for row in rows))
    for name, mark, status, detail in rows:
        yield plain(f"{name}{' ' * (width - cell_len(name))}  {mark:>5}  {status:<10}  {detail}").rstrip()
