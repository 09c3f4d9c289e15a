"""File to answer: `perceptron train` beside a pandas and scikit-learn script that makes the same passes.

    python tests/benchmarks/files.py FOLDER [--repeats N] [--only TEXT] [--keep FOLDER]
    python tests/benchmarks/files.py --memory [--only TEXT] [--keep FOLDER]

FOLDER holds the real files that `REAL` names; one that is not there is left out. The large files are made up here.
Each figure is for a whole process: the least CPU time of its runs, and its peak memory. With --memory, files of
several shapes at the limit of size are read, and then trained on for a pass.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# scikit-learn takes a sum of zero for a mistake, so `train` is told to as well.
TRAIN = [str(Path(sys.executable).with_name("perceptron")), "train", "--tie", "mistake", "--format", "json"]
BASELINE = """
import json, sys
import pandas as pd
from sklearn.linear_model import Perceptron

path, passes, (label, positive, reading) = sys.argv[1], int(sys.argv[2]), json.loads(sys.argv[3])
frame = pd.read_csv(path, **reading)
labels = frame.pop(frame.columns[label - 1] if label else frame.columns[-1])
X = frame.select_dtypes("number").dropna()
y = labels[X.index].astype(str) == positive
model = Perceptron(max_iter=passes, tol=None, shuffle=False).fit(X, y)
print(json.dumps({"weights": [*model.intercept_, *model.coef_[0]], "score": model.score(X, y)}))
"""
READ_ONLY = """
import json, sys, threading, time
from perceptron_model.sources.opening import NO_CHANGES, NO_CHOICES, open_unchanged
from tui.jobs import TURN

def read():
    problems.append(open_unchanged(sys.argv[1], NO_CHOICES, NO_CHANGES)[0])

problems, longest, reader = [], 0, threading.Thread(target=read)
sys.setswitchinterval(TURN)
reader.start()
clock = time.pthread_getcpuclockid(reader.ident)
try:
    while reader.is_alive():  # this waits its turn as the app's keys do, while the reader's clock runs
        before = time.clock_gettime(clock)
        time.sleep(0.001)
        longest = max(longest, time.clock_gettime(clock) - before)
except OSError:  # the reader has ended, and its clock with it
    reader.join()
print(json.dumps({"shape": problems[0].points.inputs.shape, "longest": longest}))
"""
LARGEST_FILE = 127_000_000
NO_HEADER = {"header": None}


class Case(NamedTuple):
    title: str
    file: str
    positive: str = "1"
    reading: dict | None = None  # what pandas has to be told
    label: int = 0  # from 1; 0 is the last
    passes: int = 0  # 0 is the default limit


class Made(NamedTuple):
    rows: int
    inputs: int
    flipped: float = 0
    places: int | None = 4  # None is every digit of a float, as pandas writes them

    @property
    def case(self) -> Case:
        digits = "17 digits" if self.places is None else f"{self.places} places"
        title = f"{self.rows:,} × {self.inputs:,}, {digits}, {'a tenth flipped' if self.flipped else 'separable'}"
        return Case(title, "-".join(map(str, self)) + ".csv", passes=3)

    def write(self, path: Path) -> None:
        """Row by row, because a child's peak memory is never reported as less than its parent's."""
        draw = random.Random(0)
        direction = [draw.gauss(0, 1) for _ in range(self.inputs)]
        with path.open("w") as file:
            print(*(f"x{number}" for number in range(self.inputs)), "label", sep=",", file=file)
            for _ in range(self.rows):
                row = [draw.gauss(0, 1) for _ in direction]
                row = row if self.places is None else [round(value, self.places) for value in row]
                fires = sum(map(float.__mul__, row, direction)) > 0
                print(*row, int(fires != (draw.random() < self.flipped)), sep=",", file=file)


def pixel(draw: random.Random) -> int:
    """As in handwriting, about four in five are blank."""
    return draw.randrange(1, 256) if draw.random() < 0.2 else 0


class Pixels(NamedTuple):
    rows: int
    inputs: int

    @property
    def case(self) -> Case:
        return Case(f"{self.rows:,} × {self.inputs:,} pixels", f"pixels-{self.rows}-{self.inputs}.csv", passes=3)

    def write(self, path: Path) -> None:
        """The label is the side of a hidden line, but a tenth are flipped."""
        draw = random.Random(0)
        direction = [1 - 2 * (place % 2) for place in range(self.inputs)]
        with path.open("w") as file:
            print(*(f"pixel{number}" for number in range(self.inputs)), "label", sep=",", file=file)
            for _ in range(self.rows):
                row = [pixel(draw) for _ in direction]
                fires = sum(map(int.__mul__, row, direction)) > 0
                print(*row, int(fires != (draw.random() < 0.1)), sep=",", file=file)


def bits(draw: random.Random, count: int) -> list[int]:
    return draw.choices((0, 1), k=count)


SHAPES: dict[str, Callable[[random.Random], list]] = {  # the cells of a row, before its label
    "0 and 1": lambda draw: bits(draw, 127),
    "0 and 1, and a column of timestamps": lambda draw: [draw.randrange(10**12), *bits(draw, 500)],
    "0 and 1, and a column of 17 digits": lambda draw: [draw.gauss(0, 1), *bits(draw, 500)],
    "the same, with gaps": lambda draw: ["NA" if draw.random() < 0.001 else draw.gauss(0, 1), *bits(draw, 500)],
    "pixels": lambda draw: [pixel(draw) for _ in range(784)],
    "4 places": lambda draw: [round(draw.gauss(0, 1), 4) for _ in range(40)],
    "17 digits": lambda draw: [draw.gauss(0, 1) for _ in range(20)],
    "a column of text": lambda draw: [
        f'"Zoë, {draw.getrandbits(700):x} 🙂"',
        *(draw.randrange(999) for _ in range(20)),
    ],
    "y and n": lambda draw: draw.choices("yn", k=127),
}


def write_largest(cells: Callable[[random.Random], list], path: Path) -> None:
    draw = random.Random(0)
    lines = [",".join(map(str, [*cells(draw), draw.randrange(2)])).encode() + b"\n" for _ in range(20_000)]
    with path.open("wb") as file:
        file.write(",".join([*(f"x{number}" for number in range(len(cells(draw)))), "label\n"]).encode())
        while file.tell() < LARGEST_FILE:
            file.write(draw.choice(lines))


REAL = [
    Case("iris.data", "iris.data", "Iris-setosa", NO_HEADER),
    Case("Iris_kaggle.csv", "Iris_kaggle.csv", "Iris-virginica", {"index_col": "Id"}),
    Case("iris_semicolon_pl.csv", "iris_semicolon_pl.csv", "SETOSA", {"sep": ";", "decimal": ","}),
    Case("penguins.csv", "penguins.csv", "Gentoo", label=1),
    Case("testSet.txt", "testSet.txt", "1", {"sep": "\t", **NO_HEADER}),
    Case("sonar.csv", "sonar.csv", "M", NO_HEADER),
    Case("sonar.csv to convergence", "sonar.csv", "M", NO_HEADER, passes=300_000),
]
MADE = [
    *(Made(rows, 20, flipped, places) for places in (4, None) for flipped in (0, 0.1) for rows in (10_000, 100_000)),
    Pixels(10_000, 784),
    Made(200_000, 33, 0.1),  # about 50 MB
    Made(6_800, 1_000, 0.1),  # about 50 MB
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    answer: dict


def measure(command: list[str]) -> Cost:
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6, json.loads(output))


def compare(case: Case, folder: Path, repeats: int) -> tuple[Cost, Cost]:
    path = str(folder / case.file)
    flags = ["--positive", case.positive]
    flags += ["--label", str(case.label)] * bool(case.label) + ["--max-passes", str(case.passes)] * bool(case.passes)
    reading = json.dumps([case.label, case.positive, case.reading or {}])
    ours, theirs = [], []
    for _ in range(repeats):
        ours.append(measure([*TRAIN, path, *flags]))
        theirs.append(measure([sys.executable, "-c", BASELINE, path, str(ours[0].answer["passes"]), reading]))
    return min(ours, key=lambda cost: cost.seconds), min(theirs, key=lambda cost: cost.seconds)


def report(case: Case, ours: Cost, theirs: Cost) -> None:
    pairs = list(zip(ours.answer["weights"], theirs.answer["weights"], strict=True))
    same = max(abs(a - b) for a, b in pairs) <= 1e-6 * max(abs(a) for a, _ in pairs)
    verdict = {True: "yes", False: "no", None: "undecided"}[ours.answer["separable"]]
    print(
        f"| {case.title} | {ours.answer['passes']:,} | {ours.seconds:.2f} s, {ours.megabytes:.0f} MB "
        f"| {theirs.seconds:.2f} s, {theirs.megabytes:.0f} MB | {theirs.seconds / ours.seconds:.2f}× "
        f"| {'yes' if same else 'no'} | {verdict} |",
        flush=True,
    )


def report_memory(folder: Path, only: str) -> None:
    print("| 127 MB of | shape | reading | longest hold | its peak | times the file | peak of train | times the file |")
    print("|---" * 8 + "|")
    for title, cells in SHAPES.items():
        if only not in title:
            continue
        if not (path := folder / f"{title}.csv").exists():
            write_largest(cells, path)
        size = path.stat().st_size / 10**6
        read = measure([sys.executable, "-c", READ_ONLY, str(path)])
        train = measure([*TRAIN, str(path), "--max-passes", "1"])
        rows, inputs = read.answer["shape"]
        print(
            f"| {title} | {rows:,} × {inputs:,} | {read.seconds:.1f} s | {read.answer['longest']:.2f} s "
            f"| {read.megabytes:,.0f} MB | {read.megabytes / size:.1f} "
            f"| {train.megabytes:,.0f} MB | {train.megabytes / size:.1f} |",
            flush=True,
        )


def warm_up(folder: Path) -> None:
    """Neither side should be timed while Python compiles its modules, or for threads that only wait."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(PYTHONPYCACHEPREFIX=str(folder / "bytecode"), OPENBLAS_NUM_THREADS="1")
    tiny = Made(50, 2, 0.1)
    tiny.write(folder / tiny.case.file)
    compare(tiny.case, folder, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path())
    parser.add_argument("--memory", action="store_true", help="measure the largest files instead")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="run the cases whose titles hold this text")
    parser.add_argument("--keep", type=Path, help="keep the made-up files in this folder, for the next time")
    options = parser.parse_args()

    costs = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        warm_up(folder)
        if options.memory:
            report_memory(folder, options.only)
            return
        print(
            "| file | passes | perceptron train | pandas and scikit-learn | times as fast | same weights | separable |"
        )
        print("|---" * 7 + "|")
        for case in REAL:
            if options.only in case.title and (options.folder / case.file).exists():
                report(case, *compare(case, options.folder, options.repeats))
        for made in (made for made in MADE if options.only in made.case.title):
            if not (folder / made.case.file).exists():
                made.write(folder / made.case.file)
            costs[made], theirs = compare(made.case, folder, options.repeats)
            report(made.case, costs[made], theirs)
    for made, large in costs.items():
        if small := costs.get(made._replace(rows=made.rows // 10)):
            time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
            print(f"\n{made.case.title}: {time:.1f}× the time and {memory:.1f}× the memory of a tenth of the rows")


if __name__ == "__main__":
    main()
