from decimal import Decimal

import pytest

from perceptron_model.sources.reading import from_table, table_in, with_test_points
from perceptron_model.tables.choices import Choices
from perceptron_model.tables.importing import to_problem
from perceptron_model.tables.table import read_table


@pytest.fixture(scope="session")
def load():
    def load(content, **choices):
        content = content.encode() if isinstance(content, str) else content
        return to_problem(read_table(content, "data.csv"), Choices(**choices), "data.csv")

    return load


@pytest.fixture(scope="session")
def written():
    """Points as text such as `1.5 2 +`, with + for one that fires."""

    def written(points):
        rows = ([f"{Decimal(number):f}" for number in points.inputs.row(index)] for index in range(len(points)))
        return [" ".join([*row, "+" if fires else "-"]) for row, fires in zip(rows, points.labels, strict=True)]

    return written


@pytest.fixture
def open_files(tmp_path, monkeypatch):
    """Save these files, and open the first as `train` would."""
    monkeypatch.chdir(tmp_path)

    def open_files(files, test=None, **choices):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        name, choices = next(iter(files)), Choices(**choices)
        problem = from_table(table_in((tmp_path / name).read_bytes(), choices, name), choices)
        return problem if test is None else with_test_points(problem, test, choices)

    return open_files
