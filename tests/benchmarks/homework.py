"""How long worksheet and grade take for a large class, as whole commands.

Run by hand: python tests/benchmarks/homework.py
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDENTS, TARGET = 300, 5


def report(title, *words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tui", *words], check=True, stdout=subprocess.DEVNULL)
    print(f"{title:36}{time.perf_counter() - start:8.2f}")


def hand_in(out, spoil):
    """Each student copies the key, after `spoil` has had its way with the lines."""
    for key in (out / "keys").glob("*.txt"):
        lines = re.findall(r"(?m)^update \d+: .*", key.read_text(encoding="utf-8"))
        (out / "students" / key.stem / "answers.txt").write_text("\n".join(spoil(lines)))


def main(scratch):
    roster = scratch / "class.csv"
    roster.write_text("Name,ID\n" + "".join(f"Student {n},{20000 + n}\n" for n in range(STUDENTS)))
    print(f"{f'{STUDENTS} students':36}{'seconds':>8}   (target {TARGET})")
    for rule in ("online", "batch"):
        out = scratch / rule
        for title in ("worksheet", "worksheet again"):
            report(f"{rule}: {title}", "worksheet", roster, "--seed", "1", "--rule", rule, "--out", out)
        hand_in(out, list)
        report(f"{rule}: grade, all right", "grade", out)
        hand_in(out, reversed)
        report(f"{rule}: grade, lines backwards", "grade", out)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
