"""Marking a whole class against the teacher's copy of each problem."""

import csv
import io
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from perceptron_model.errors import LabError
from perceptron_model.files.disk import read_file, write_file
from perceptron_model.homework import feedback, register
from perceptron_model.homework.answers import Weights, read_answers
from perceptron_model.homework.marking import answer_key, mark, require_single_neuron
from perceptron_model.homework.register import ANSWERS, KEYS, PROBLEM, RECORD, SHEET, Entry
from perceptron_model.homework.worksheets import teachers_problem
from perceptron_model.text import listed, plain, spreadsheet_safe

GRADES = "grades.csv"


class Grade(NamedTuple):
    entry: Entry
    status: str  # correct, wrong, incomplete, missing, unreadable or no key
    earned: int | None = None  # None when there is no key to mark against
    possible: int | None = None
    first_wrong_update: int | None = None
    cause: str = ""
    note: str = ""


def grade_class(root: Path) -> list[Grade]:
    record = register.load(root)
    if record is None:
        raise LabError(f"{plain(str(root))} has no {KEYS}/{RECORD}: give the folder that was worksheet's --out")
    folders = register.student_folders(root, record.entries)
    return [grade(root, entry, folders[entry.code]) for entry in record.entries]


def grade(root: Path, entry: Entry, folder: Path) -> Grade:
    try:
        problem = teachers_problem(root, entry)
        require_single_neuron(problem)
    except LabError as error:
        return Grade(entry, "no key", note=str(error))
    try:
        answers = submission(folder / ANSWERS, len(problem.start_weights))
    except LabError as error:
        return Grade(entry, "unreadable", 0, len(answer_key(problem)), note=str(error))
    if not answers:
        return Grade(entry, "missing", 0, len(answer_key(problem)), note=describe_absence(folder))
    marks = mark(problem, answers)
    if not (first := marks.first_wrong):
        return Grade(entry, "correct", marks.earned, marks.possible)
    status = "incomplete" if first.given is None else "wrong"
    note = " ".join([feedback.summary(marks), *feedback.change_of_length(marks)])
    return Grade(entry, status, marks.earned, marks.possible, first.number, first.causes[0], note)


def submission(path: Path, count: int) -> list[Weights]:
    if not os.path.lexists(path) and (os.access(path.parent, os.X_OK) or not os.path.lexists(path.parent)):
        return []
    # A link could lead to someone else's work, and reading a pipe would never end.
    if os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise LabError(f"{ANSWERS} is not an ordinary file")
    return read_answers(read_file(path), ANSWERS, count)


def describe_absence(folder: Path) -> str:
    """Work is often there under another name, such as answers.txt.txt."""
    try:
        names = os.listdir(folder)
    except OSError:
        return "The student's folder is missing."
    others = sorted(plain(name) for name in names if name not in (ANSWERS, PROBLEM, SHEET) and name[0] != ".")
    absence = f"{ANSWERS} {'has no weights in it' if ANSWERS in names else 'is missing'}"
    return f"{absence}, but the folder holds {listed(others, 3)}." if others else f"{absence}."


def write_grades(root: Path, grades: list[Grade]) -> Path:
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel garbles accents
    writer = csv.writer(text)
    writer.writerow(["name", "id", "email", *Grade._fields[1:], "folder"])
    for entry, *results in grades:
        cells = (*entry.student, *results, entry.folder)
        writer.writerow(spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in cells)
    path = root / GRADES
    with suppress(OSError):  # marks are private, and `write_file` keeps the mode that it finds
        path.touch(0o600, exist_ok=False)
    write_file(path, text.getvalue(), replace=True)
    return path
