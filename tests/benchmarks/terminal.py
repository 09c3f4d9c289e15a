"""The installed `perceptron` command in a real pseudo-terminal, beside its baselines. Linux only.

Run by hand, on a quiet machine: python -m tests.benchmarks.terminal [ROW ...] [--memory-minutes 10]
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np

from tests.terminal.driving import COMMAND, process_status, see, step_shown, wait_until
from tests.terminal.pseudo_terminal import Terminal

APP = [COMMAND]
BASELINE = [sys.executable, str(Path(__file__).with_name("terminal_baselines.py"))]
NEURON = ["overlap", "--rule", "batch"]  # 60 points that no line separates
NETWORK = ["overlap", "--hidden", "8", "--rate", "0.02"]
DIGITS = ["digits", "--shuffle", "--weights", "random", "--rate", "1e-12"]  # so small a rate that it never ends
SCREENS = [("neuron", NEURON, b""), ("weight space", NEURON, b"W"), ("network", NETWORK, b""), ("digits", DIGITS, b"")]
QUESTION = b"\x1b[6n"
jitter = random.Random(0)


@contextmanager
def opened(command, size=(120, 40), keys=b""):
    environment = {"COLORTERM": "truecolor"}  # the costliest in bytes
    environment |= {name: value for name, value in os.environ.items() if name == "PERCEPTRON_UNCOMPILED"}
    with tempfile.TemporaryDirectory() as home, Terminal(command, size, env={"HOME": home, **environment}) as terminal:
        see(terminal, r"step 0\b")
        terminal.start_time = time.perf_counter() - terminal.started
        terminal.send(keys)
        terminal.settle(0.3)
        yield terminal


def run_flat_out(terminal):
    terminal.send(b"+" * 10 + b" ")
    see(terminal, "running")


def seconds_until(terminal, key, state):
    terminal.send(key)
    pressed = time.perf_counter()
    while not re.search(state, terminal.text):
        if re.search("converged|stalled", terminal.text):
            raise SystemExit(f"the run ended too soon to be measured:\n{terminal.text}")
        if terminal.wait_for(state, 1) is None and time.perf_counter() - pressed > 120:
            break
    return time.perf_counter() - pressed


def pause_times(command, repeats, link=(), running_for=1.0, keys=b""):
    with opened(command, keys=keys) as terminal:
        terminal.set_link(*link)
        run_flat_out(terminal)
        times = []
        for repeat in range(repeats):
            if repeat:
                seconds_until(terminal, b" ", "running")
            terminal.wait(running_for * jitter.uniform(1, 1.3))
            times.append(seconds_until(terminal, b" ", "paused"))
        return times


def spread(times):
    return f"median {median(times) * 1000:,.0f} ms, worst {max(times) * 1000:,.0f} ms"


def compared(ours, theirs, unit):
    return f"{ours:,.1f} {unit} against {theirs:,.1f}: {ours / theirs:.2f}×"


def report(measure, result, target):
    print(f"{measure:<44} {result:<64} target: {target}", flush=True)


def start(_options):
    def start_time(command):
        with opened(command) as terminal:
            return terminal.start_time * 1000

    ours, theirs = zip(*[(start_time(APP), start_time([*BASELINE, "empty"])) for _ in range(25)], strict=True)
    report("start, against an empty app", compared(median(ours), median(theirs), "ms"), "1.2×")


def step(_options, steps=60):
    def spent(terminal):
        return np.array([len(terminal.received), terminal.cpu_seconds])

    with opened(APP + NEURON) as app, opened([*BASELINE, "plot"]) as plot:
        before = spent(app), spent(plot)
        for number in range(1, steps + 1):
            for terminal in (app, plot):  # in turn, so that the machine's load falls on both alike
                terminal.send(b"s")
                see(terminal, rf"step {number}\b")
                terminal.settle(0.08)
        ours, theirs = (spent(app) - before[0]) / steps, (spent(plot) - before[1]) / steps
    report("bytes for a step, against textual-plot", compared(ours[0] / 1000, theirs[0] / 1000, "KB"), "0.15×")
    report("CPU for a step, against textual-plot", compared(ours[1] * 1000, theirs[1] * 1000, "ms"), "0.33×")


def pause(_options):
    for name, problem, keys in SCREENS:
        for speed, target in ((32, "300 ms"), (8, "1 s")):
            times = pause_times(APP + problem, 8, (speed * 1000, 0.05), keys=keys)
            report(f"pause at {speed} KB/s, {name}", spread(times), target)


def unpaced(_options):
    (seconds,) = pause_times([*BASELINE, "unpaced", *NEURON], 1, (32_000, 0.05), running_for=3)
    report("pause at 32 KB/s, on Textual's own driver", f"{seconds:.1f} s, after about 3 s of running", "none")


def key(_options):
    with tempfile.TemporaryDirectory() as folder:
        path, generator = Path(folder) / "large.csv", np.random.default_rng(0)
        inputs = generator.normal(size=(100_000, 2))
        labels = inputs.sum(axis=1) + generator.normal(size=len(inputs)) > 0
        np.savetxt(path, np.column_stack([inputs, labels]), fmt=["%.3f", "%.3f", "%d"], delimiter=",")
        large = [("100,000 points", [str(path)], b""), ("100,000 points, weight space", [str(path)], b"W")]
        for name, problem, keys in SCREENS + large:
            times = pause_times(APP + problem, 25, running_for=0.2, keys=keys)
            report(f"key to screen, flat out, {name}", spread(times), "median 30 ms")


def held(_options, presses=90):
    for name, link in (("locally", ()), ("at 8 KB/s", (8_000, 0.05))):
        with opened(APP + NEURON) as terminal:
            terminal.set_link(*link)
            for _ in range(presses - 1):
                terminal.send(b"s")
                terminal.wait(1 / 30)
            seconds = seconds_until(terminal, b"s", rf"step {presses}\b")
            report(f"s held for 3 s, {name}", f"the last step shows after {seconds * 1000:.0f} ms", "no backlog")


def frames(_options, seconds=4):
    with opened(APP + NEURON, (200, 60)) as terminal:
        run_flat_out(terminal)
        # The emulator is far slower than a real terminal, so here it only answers the question after each frame.
        terminal.stop_drawing()
        before = len(terminal.received)
        terminal.wait(seconds)
        count = terminal.received.count(QUESTION, before)
        size = (len(terminal.received) - before) / count / 1000
        report("frames a second at 200×60", f"{count / seconds:.0f}, of {size:.1f} KB each", "30")


def idle(_options, seconds=5):
    for state, problem, keys in (("paused", NEURON, b"s"), ("converged", [], b"+" * 10 + b" ")):
        with opened(APP + problem) as terminal:
            seconds_until(terminal, keys, state)
            terminal.wait(2)
            bytes_before, cpu_before = len(terminal.received), terminal.cpu_seconds
            terminal.wait(seconds)
            share = (terminal.cpu_seconds - cpu_before) / seconds
            report(state, f"{len(terminal.received) - bytes_before} bytes, {share:.2%} CPU", "0 bytes, 0.5%")


def hang_up(_options):
    with opened(APP + NEURON) as terminal:
        run_flat_out(terminal)
        wait_until(terminal, lambda: step_shown(terminal) > 100)
        terminal.hang_up()
        dropped = time.perf_counter()
        terminal.process.wait(60)
        report("exit after the link drops", f"{(time.perf_counter() - dropped) * 1000:.0f} ms", "2 s")


def memory(options):
    def megabytes(terminal):
        return int(process_status(terminal, "VmRSS")) / 1024

    with opened([*BASELINE, "empty"]) as terminal:
        empty = megabytes(terminal)
    with opened(APP + NEURON) as terminal:
        report("memory at the start, against an empty app", compared(megabytes(terminal), empty, "MB"), "1.3×")
        run_flat_out(terminal)
        terminal.stop_drawing()
        terminal.wait(options.memory_minutes * 60)
        report(
            f"memory after {options.memory_minutes:g} minutes flat out",
            compared(megabytes(terminal), empty, "MB"),
            "1.3×",
        )


def main():
    rows = {row.__name__: row for row in (start, step, pause, unpaced, key, held, frames, idle, hang_up, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(rows))
    parser.add_argument("--memory-minutes", type=float, default=0.25)
    options = parser.parse_args()
    if unknown := set(options.rows) - set(rows):
        parser.error(f"no such row: {', '.join(unknown)}")
    for name in options.rows or rows:
        rows[name](options)


if __name__ == "__main__":
    main()
