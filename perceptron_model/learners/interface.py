"""What a run, a report or a screen may ask of anything that learns. None of them tests which learner it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from perceptron_model.errors import SettingError
from perceptron_model.exact.decimals import Number, Numbers, as_decimal
from perceptron_model.exact.matrix import EPSILON, DecimalMatrix, Flags, Floats, Indices
from perceptron_model.exact.weights import Weights
from perceptron_model.learners import fingerprints
from perceptron_model.learners.state import Best, Outcome, PassEnds, State, Stretch
from perceptron_model.learners.step import Step
from perceptron_model.problems.points import Labels, Points
from perceptron_model.problems.problem import Problem
from perceptron_model.problems.settings import Settings

if TYPE_CHECKING:
    from perceptron_model.learners.single_neuron import SingleNeuron

Fact = tuple[str, str]  # a label, and what a report says after it

# These suit any learner, if only by being kept for the next one. Other settings are refused unless it uses them.
ALWAYS_ALLOWED = (
    *("rate", "network_rate", "delta_rate", "weights", "tie", "fixed_bias"),
    *("shuffle", "seed", "extra", "hidden", "by_hand"),
)
PLAIN_WORK = 20_000  # steps times weights: about as much as `advance` does in one call, one step at a time


class Errors(NamedTuple):
    false_positives: int
    false_negatives: int

    @classmethod
    def among(cls, wrong: Flags, labels: Flags) -> "Errors":
        missed = int(np.count_nonzero(wrong & labels))
        return cls(int(np.count_nonzero(wrong)) - missed, missed)


class Probe(NamedTuple):
    """What the last neuron makes of one input."""

    inputs: tuple[Number, ...]  # as they reach it
    total: Number  # its sum or, in a network, its output
    answer: int  # the class; of two, 1 if it fires
    sums: tuple[Number, ...] = ()  # with many classes: the sum of each


class Known(NamedTuple):
    """Whether weights exist that get every point right. None while that is not known."""

    separable: bool | None = None
    with_fixed_bias: bool | None = None


class Unit(NamedTuple):
    """A neuron at work on one input, as far as a diagram needs to know it."""

    name: str
    weights: Sequence[int]  # places among the learner's weights, one for each wire in
    total: Number
    test: str  # what it compares its sum with, or does to it
    test_weight: int | None
    output: Number
    lit: bool
    total_name: str = "sum"


class Group(NamedTuple):
    """The weights of one neuron."""

    name: str
    places: range
    headings: tuple[str, ...]


class Learner(ABC):
    # What it is.
    name: ClassVar[str]
    introduction: ClassVar[str]  # how it works, in a sentence or two
    uses: ClassVar[tuple[str, ...]]  # the settings that it reads
    rate_setting: ClassVar[str] = "rate"
    start_setting: ClassVar[str | None] = "weights"  # takes weights that the user types, if they may
    nudge: ClassVar[Decimal] = Decimal("0.1")
    measure: ClassVar[str] = "mistakes"  # what `charted` gives
    total_name: ClassVar[str] = "sum"
    learns: ClassVar[bool] = True
    is_exact: ClassVar[bool] = True
    suits_a_pencil: ClassVar[bool] = False  # whether its steps can be worked by hand, and so marked
    obeys_bound: ClassVar[bool] = False  # whether the convergence theorem is about its rule
    lists_downward: ClassVar[bool] = False  # whether its weights are too many to go across a page
    hidden_names: tuple[str, ...] = ()
    weight_names: tuple[str, ...]
    start: State
    steps_per_pass: int
    can_repeat = False  # whether equal weights at the ends of two passes prove a cycle

    def __init__(self, problem: Problem, weights: Sequence[Number] | None = None, *, watch_best: bool = True) -> None:
        """Without weights, it starts where the settings say. It runs faster if the best weights are not wanted."""
        self.problem, self.settings, self.points = problem, problem.settings, problem.points

    @classmethod
    def objections(cls, problem: Problem) -> Iterator[SettingError]:
        """Each setting that makes no sense here."""
        for name in problem.settings.chosen():
            if name not in cls.uses and not cls.tolerates(name, problem.settings):
                yield cls.objection_to(name)

    @classmethod
    def tolerates(cls, name: str, settings: Settings) -> bool:
        return name in ALWAYS_ALLOWED or (name == "rule" and settings.rule == "batch")

    @classmethod
    def objection_to(cls, name: str) -> SettingError:
        return SettingError(name, f"it does not apply to the {cls.name}")

    # Learning.

    @abstractmethod
    def step(self, state: State) -> State: ...

    def advance(self, state: State, steps: int, updates: int) -> Stretch:
        """Take at least one step, and at most so many steps and updates. It stops where the run would end."""
        return self.walk(state, steps, updates, self.step)

    def walk(self, state: State, steps: int, updates: int, step: Callable[[State], State]) -> Stretch:
        last_update, ends = state.updates + updates, []
        for _ in range(min(steps, 1 + PLAIN_WORK // self.work_of_step)):
            state = step(state)
            if not state.position:
                ends.append(state)
            if state.updates >= last_update or self.ending(state):
                break
        return Stretch(state, [self.charted(end) for end in ends], self.pass_ends(ends) if self.can_repeat else None)

    def skip(self, state: State, steps: int, updates: int) -> Stretch:
        """The same, on the way to somewhere further. So even a single step may be taken by a short cut."""
        return self.advance(state, steps, updates)

    @cached_property
    def work_of_step(self) -> int:
        """Roughly, in products of two decimals. numpy does hundreds in the time of one."""
        return 50 + len(self.weight_names) * (1 + len(self.points) // max(self.steps_per_pass, 1) // 200)

    def pass_ends(self, states: Sequence[State]) -> PassEnds:
        rows, count = self.problem.weight_rows, len(self.start.weights.floats)
        each, factors = [state.weights for state in states], fingerprints.factors(rows, count // rows).rough
        doubts = (count * (weights.slack + (count + 2) * EPSILON * weights.largest) for weights in each)
        return PassEnds(
            [factors @ weights.floats for weights in each],
            2 * max(doubts, default=0.0),
            partial(fingerprints.of_each, each, rows),
        )

    def ending(self, state: State) -> Outcome | None:
        """Whether the step that led to this state ends the run. The run itself looks for repeats."""
        return None if state.position or state.mistakes else Outcome("converged", state.step, state.passes)

    def charted(self, state: State) -> float:
        return state.mistakes

    @property
    def default_passes(self) -> int:
        """Fewer for more points, so that an answer comes in seconds."""
        return min(1_000, 2_000_000 // max(len(self.points), 1))

    @property
    def comfortable_speed(self) -> float:
        """Steps a second: slow enough to follow, and quick enough that a pass takes seconds."""
        return max(4, self.steps_per_pass / 2)

    def next_point(self, state: State) -> int | None:
        """The point that the next step presents, if it presents one."""
        return None

    def carried_over(self, state: State, problem: Problem) -> Sequence[Number] | None:
        """The weights with which a run on an edited problem goes on. None if it has to start again."""
        return None

    # Answering.

    def answering(self, state: State) -> Weights:
        """The weights that answer, which need not be those that the rule is working on."""
        return state.weights

    def best(self, state: State) -> Best | None:
        return None

    def separating(self, state: State) -> Sequence[Number]:
        """Weights for `features` that it has met and that get every point right. They save the verdict a search."""
        return ()

    def fixed_biases(self, state: State) -> Numbers:
        """Each row's W0, if they do not learn."""
        return ()

    def as_line(self) -> "SingleNeuron | None":
        """Itself, if it is one row of weights with a line where their sum is 0."""
        return None

    @abstractmethod
    def decide(self, weights: Weights, inputs: DecimalMatrix) -> Labels: ...

    @abstractmethod
    def probe(self, weights: Weights, inputs: Sequence[Decimal]) -> Probe: ...

    def wrong(self, weights: Weights, points: Points) -> Flags:
        wrong: Flags = self.decide(weights, points.inputs) != points.labels
        return wrong

    def error_count(self, weights: Weights, points: Points) -> int:
        return int(np.count_nonzero(self.wrong(weights, points)))

    def errors(self, weights: Weights, points: Points) -> Errors:
        """For two classes."""
        return Errors.among(self.wrong(weights, points), points.labels)

    def confusion(self, weights: Weights, points: Points) -> Indices:
        """How many points of each class (rows) get each answer (columns)."""
        count, answers = len(points.classes), self.decide(weights, points.inputs)
        return np.bincount(points.labels * count + answers, minlength=count**2).reshape(count, count)

    # Telling.

    def numbers(self, weights: Weights) -> tuple[Number, ...]:
        """Weights, or a change to them, in the order of `weight_names`."""
        return weights.numbers

    def own_form(self, numbers: Sequence[Number]) -> Weights:
        """The reverse of `numbers`."""
        return Weights(map(as_decimal, numbers))

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.points.names

    @property
    def features(self) -> DecimalMatrix:
        """The inputs in use, before any scaling. The verdict is about these."""
        return self.points.inputs

    @property
    def weight_inputs(self) -> tuple[str, ...]:
        """The name of the input that each weight is for, where that helps to tell them apart."""
        return ("",) * len(self.weight_names)

    @property
    def columns(self) -> tuple[str, ...]:
        """What the numbers in a row of working stand under."""
        return self.weight_names

    @property
    @abstractmethod
    def groups(self) -> Sequence[Group]: ...

    @abstractmethod
    def explain(self, before: State, after: State) -> Step:
        """The record of the one step between these states."""

    @abstractmethod
    def facts(self) -> list[str]:
        """What it is and how it is set, in a few words each. The first matter most."""

    def method(self) -> str:
        return ", ".join(self.facts())

    @abstractmethod
    def describe(self, state: State, outcome: Outcome | None, known: Known) -> str:
        """Where the run stands, in up to two lines that claim no more than is known."""

    def start_facts(self, origin: State) -> Iterator[Fact]:
        yield from ()

    @abstractmethod
    def weight_facts(self, state: State, answering: Weights) -> Iterator[Fact]: ...

    def results(self, state: State, answering: Weights) -> dict[str, Any]:
        """Its own part of the JSON."""
        return {"weights": answering.numbers}

    # Drawing. These work in floats, on any number of places at once.

    @abstractmethod
    def scores(self, weights: Weights, inputs: Floats) -> Floats:
        """For two classes, a row that is above 0 where it fires. For more, a row for each, and the largest answers."""

    def hidden_sums(self, weights: Weights, inputs: Floats) -> Floats:
        """A row for each hidden neuron, which is 0 along its line."""
        return np.zeros((0, len(inputs)))

    def hidden_space(self, weights: Weights, inputs: Floats) -> tuple[Floats, Floats] | None:
        """With two hidden neurons: where their outputs put each input, and the weights of the line that parts them."""
        return None

    @abstractmethod
    def circuit(self, weights: Weights, inputs: Sequence[Decimal]) -> list[list[Unit]]:
        """Its neurons, layer by layer."""
