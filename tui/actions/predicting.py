"""Predict, then see: the next step is shown only after the user has said what it will do."""

from perceptron_model.exact import show
from tui.lab import Lab
from tui.prose import Message, keyed
from tui.screens.prompt import Prompt
from tui.terminal.palette import Role


def toggle(lab: Lab) -> None:
    if lab.workspace.settings.kind != "neuron":
        lab.tell("Predictions are for a single neuron. `1` goes back to one.")
    elif lab.predicting:
        lab.predicting = False
        lab.tell("No more questions: `s` shows the next step at once.")
    else:
        lab.predicting, lab.workspace.running = True, False
        if not lab.workspace.run.finished:
            ask(lab)
        else:
            lab.tell("There is no step left to predict. `r` resets, and then `s` asks for the first.")


def ask(lab: Lab) -> None:
    from perceptron_model.homework.answers import parse_line  # not needed for the first screen
    from perceptron_model.homework.slips import explain_prediction

    run = lab.workspace.run

    def answer(text: str) -> None:
        slip = explain_prediction(run, parse_line(text, len(run.weights)))
        lab.workspace.advance(1)
        right = keyed("Right, and there is the working. `s` asks for the next step; `c` stops the questions.")
        lab.notice = Message(f"Not quite. {slip}", Role.ALERT) if slip else Message(right, Role.GOOD)

    prompt = lab.dialog = Prompt("", answer, ", ".join(map(show, run.weights)))
    point, points = lab.next_point, run.problem.points
    shown = "The next pass" if point is None else f"Next is {points.describe(point)}, class {points.labels[point]:d}"
    joiner = " takes every point." if point is None else "."
    prompt.message = Message(f"{shown}{joiner} What will the weights be after it?")
