"""The numpy reader of numbers, against Python's Decimal."""

import tracemalloc
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_model.errors import LabError
from perceptron_model.exact.decimals import parse_number, places_of
from perceptron_model.tables import numbers
from perceptron_model.tables.choices import Choices
from perceptron_model.tables.importing import to_problem
from perceptron_model.tables.numbers import parse_rows
from perceptron_model.tables.table import read_table

FLOATS = st.floats(-1e20, 1e20).filter(lambda number: not 0 < abs(number) < 1e-30)
WRITTEN = st.one_of(
    FLOATS.map(repr),
    FLOATS.map("{:.18e}".format),
    FLOATS.map("{:+.3f}".format),
    st.from_regex(r"[+-]?([0-9]{1,22}(\.[0-9]{0,22})?|\.[0-9]{1,5})([eE][+-]?0{0,3}[0-7])?", fullmatch=True),
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(WRITTEN, WRITTEN), min_size=1, max_size=5))
def test_every_digit_is_kept(rows):
    matrix = parse_rows("\n".join(", ".join(row) for row in rows), 2)
    expected = [tuple(map(Decimal, row)) for row in rows]
    assert [matrix.row(index) for index in range(len(matrix))] == expected
    assert matrix.places == max(places_of(number) for row in expected for number in row)


CELLS = st.sampled_from([WRITTEN, FLOATS.map(repr), *(st.integers(-n, n).map(str) for n in (99, 9_999, 10**12))])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.tuples(CELLS, CELLS).flatmap(lambda c: st.lists(st.tuples(c[0], c[1], c[0]), min_size=2, max_size=6)))
def test_a_part_of_a_table_keeps_every_digit_and_leaves_the_table_as_it_was(rows):
    lines = ["a,b,c,y", "NA,1,1,1", *(",".join([*row, str(place % 2)]) for place, row in enumerate(rows))]
    table, expected = read_table("\n".join(lines).encode(), "data.csv"), [(Decimal(a), Decimal(c)) for a, _, c in rows]
    for _ in range(2):
        inputs = to_problem(table, Choices(label="y", features="a,c"), "data.csv").points.inputs
        assert [inputs.row(index) for index in range(len(inputs))] == expected
        assert np.allclose(inputs.floats, np.array(expected, dtype=float), rtol=1e-12, atol=0)


def test_skipping_a_row_takes_little_more_memory(load):
    def peak(last_line):
        content = "".join(f"123456789012,{'0,1,' * 100}{row % 2}\n" for row in range(10_000)) + last_line
        tracemalloc.start()
        load(content, label="202", features="1-201")
        bytes_used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return bytes_used

    assert peak(f"NA,{'0,1,' * 100}1") < 1.25 * peak("")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("0019.+-eEx", min_size=1, max_size=7))
def test_it_accepts_just_what_the_slow_reader_does(text):
    try:
        expected = parse_number(text)
    except LabError:
        with pytest.raises(LabError, match="row 2"):
            parse_rows(f"1.25\n{text}", 1)
    else:
        assert parse_rows(f"1.25\n{text}", 1).row(1) == (expected,)


def test_blocks_join_up(monkeypatch):
    monkeypatch.setattr(numbers, "BYTES_AT_A_TIME", 7)
    matrix = parse_rows("\n\n".join(f"{row} -{row}.5 {row}e-1" for row in range(20)), 3)
    assert matrix.integers.tolist() == [[10 * row, -10 * row - 5, row] for row in range(20)]


def test_no_rows():
    assert parse_rows("\n", 3).integers.shape == (0, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 2\n3", "row 2 has 1 number, not 2"), ("1 1e30", "too many digits"), ("1 1e-61", "too many digits")],
)
def test_faults_are_named(text, cause):
    with pytest.raises(LabError, match=cause):
        parse_rows(text, 2)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.one_of(WRITTEN, st.sampled_from(["0", "1", "-7", "255", "300", "0.5"])), min_size=1, max_size=30))
def test_long_numbers_among_short_ones(cells):
    matrix = parse_rows(" ".join(["0"] * 30 + cells), 30 + len(cells))
    assert matrix.row(0)[30:] == tuple(map(Decimal, cells))


@pytest.mark.parametrize("largest", [127, 128, 255, 256, 2**15, 2**16, 2**31, 2**32, 10**13 - 1, 10**13, 2**63, 2**64])
@pytest.mark.parametrize("other", ["0", "-1", "0.5", "-1e-20"])
def test_numbers_at_the_edge_of_each_type(largest, other):
    assert parse_rows(f"{largest} {other}", 2).row(0) == (largest, Decimal(other))
    assert parse_rows(f"-{largest} {other}", 2).row(0) == (-largest, Decimal(other))


def test_any_space_parts_numbers():
    assert parse_rows("1\xa02,\t−3\r4, 5 ,6,\n", 3).integers.tolist() == [[1, 2, -3], [4, 5, 6]]
