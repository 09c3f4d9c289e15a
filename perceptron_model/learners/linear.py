"""What all the rules share: counting steps and updates, keeping the best weights or their mean, and telling of them.

A rule adds its own `step` and `explain`.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from perceptron_model.errors import SettingError
from perceptron_model.exact.decimals import ONE, ZERO, Number, Numbers, as_decimal, never_rounded, places_of, show
from perceptron_model.exact.matrix import Flags, Floats, Indices
from perceptron_model.exact.tally import Tally
from perceptron_model.exact.weights import FloatWeights, Moves, RunningMean, Weights
from perceptron_model.learners import wording
from perceptron_model.learners.endings import describe_perceptron
from perceptron_model.learners.interface import Fact, Known
from perceptron_model.learners.rows import Rows
from perceptron_model.learners.state import Best, Outcome, State
from perceptron_model.problems.points import Points
from perceptron_model.problems.problem import Problem
from perceptron_model.text import counted

WATCHED_POINTS = 1_000  # with more, the best weights are looked for only at the ends of passes, unless they answer
KEPT = {"best": "keeps the best", "average": "keeps the average"}


class Linear(Rows):
    suits_a_pencil = True
    uses: ClassVar[tuple[str, ...]] = (
        *("rule", "rate", "weights", "tie", "no_bias", "fixed_bias", "max_updates"),
        *("keep", "scale", "seed", "extra", "hidden"),
    )

    def __init__(self, problem: Problem, weights: Sequence[Number] | None = None, *, watch_best: bool = True) -> None:
        super().__init__(problem)
        settings, count = self.settings, len(self.points)
        self.width = 1 + len(self.points.names) + len(settings.extra)  # of a row
        self.steps_per_pass = min(count, 1)  # unless it takes the points one at a time
        self.watches_best = settings.keep == "best" or (watch_best and self.is_exact and problem.weight_rows == 1)
        self.watches_each_update = self.watches_best and (settings.keep == "best" or count <= WATCHED_POINTS)
        start = self.own_form(problem.start_weights if weights is None else weights)
        self.start = State(start, by_point=Tally(count) if self.is_exact else None)
        self._wrong: tuple[tuple[Weights, Flags], ...] = ()

    @classmethod
    def objections(cls, problem: Problem) -> Iterator[SettingError]:
        yield from super().objections(problem)
        if problem.settings.no_bias and problem.settings.fixed_bias:
            yield SettingError("fixed_bias", "with no bias, there is no W0 to fix")
            yield SettingError("no_bias", "a fixed bias is a bias")

    # Taking a step.

    @cached_property
    def moves(self) -> Moves:
        return Moves(self.seen, self.rate, self.rate if self.settings.learns_bias else ZERO)

    @cached_property
    def no_change(self) -> Weights:
        return Weights.zeros(self.width * self.problem.weight_rows)

    @never_rounded
    def updated(self, state: State, numbers: Sequence[Any], causes: Indices) -> State:
        """The state with the weights that the rule has given, and all that is kept about them. No step is counted."""
        form = Weights if self.is_exact else FloatWeights
        old: Sequence[Any] = state.weights.numbers
        new = list(numbers)
        if not self.settings.learns_bias:
            new[:: self.width] = old[:: self.width]
        change = [after - before for after, before in zip(new, old, strict=True)]
        late = state.late_changes
        if self.settings.keep == "average":
            so_far: Sequence[Any] = late.numbers if late else [0] * len(new)
            late = form([total + (state.step - state.since) * by for total, by in zip(so_far, change, strict=True)])
        return self.moved_to(state, form(new), form(change), late, causes)

    def moved_to(self, state: State, weights: Weights, change: Weights, late: Weights | None, causes: Indices) -> State:
        best, by_point = state.best, state.by_point and state.by_point.plus_one_each(causes)
        if self.watches_best:
            best = best or self.best(state)
            best = self.better(best, weights) if self.watches_each_update else best
        state = state._replace(best=best, by_point=by_point, late_changes=late)
        return state._replace(weights=weights, updates=state.updates + 1, last_change=change)

    def stepped(self, state: State, mistakes: int) -> State:
        """Count a step that met so many mistakes."""
        finished, position = divmod(state.position + 1, self.steps_per_pass)
        if self.watches_best and (not state.best or (finished and not self.watches_each_update)):
            state = state._replace(best=self.best(state))
        mistakes += state.mistakes if state.position else 0
        return state._replace(step=state.step + 1, passes=state.passes + finished, position=position, mistakes=mistakes)

    # Which weights answer.

    def wrong(self, weights: Weights, points: Points) -> Flags:
        if points is not self.points:
            return self.find_wrong(weights, points)
        # A step, its record and its picture all ask, about the run's own weights and those that answer.
        found = next((pair for pair in self._wrong if pair[0] is weights), None)
        found = found or (weights, self.find_wrong(weights, points))
        self._wrong = (found, *(pair for pair in self._wrong if pair is not found))[:3]
        return found[1]

    def find_wrong(self, weights: Weights, points: Points) -> Flags:
        return super().wrong(weights, points)

    def better(self, best: Best | None, weights: Weights) -> Best:
        errors = self.error_count(weights, self.points)
        return best if best and best.errors <= errors else Best(errors, weights)

    def best(self, state: State) -> Best | None:
        return self.better(state.best, state.weights) if self.watches_best else None

    @never_rounded
    def separating(self, state: State) -> Sequence[Number]:
        """A point that is right only by the tie rule is made strictly so, by moving W0 less than any sum is from 0."""
        weights = (self.best(state) or state).weights
        if not (self.is_exact and len(self.points)) or self.error_count(weights, self.points):
            return ()
        numbers, ways = [as_decimal(number) for number in self.as_given(weights)], self.tie_breakers(weights)
        nudge = ONE.scaleb(-max(map(places_of, numbers)) - self.features.places - 3) if any(ways) else ZERO
        for row, way in enumerate(ways):
            numbers[row * self.width] += way * nudge
        return numbers

    def tie_breakers(self, weights: Weights) -> Sequence[int]:
        """For each row, a move of W0 that would settle ties as they are settled now."""
        return range(0, -self.problem.weight_rows, -1)

    def fixed_biases(self, state: State) -> Numbers:
        return () if self.settings.learns_bias else state.weights.decimals[:: self.width]

    def answering(self, state: State) -> Weights:
        if self.settings.keep == "best":
            return self.better(state.best, state.weights).weights
        steps, late = state.step - state.since, state.late_changes
        if self.settings.keep == "last" or not late or not steps:
            return state.weights
        if not self.is_exact:
            return FloatWeights(state.weights.floats - late.floats / steps)
        return RunningMean(state.weights, late, steps)

    def scores(self, weights: Weights, inputs: Floats) -> Floats:
        rows = weights.floats.reshape(-1, self.width)
        sums: Floats = rows[:, 1:] @ self.floats_as_seen(inputs).T + rows[:, :1]
        return sums

    # Telling.

    @property
    def rate(self) -> Decimal:
        return self.settings.rate

    def facts(self) -> list[str]:
        settings = self.settings
        facts = [self.name, f"rate {show(self.rate)}"]
        facts += ["no bias"] * settings.no_bias + ["W0 is fixed"] * settings.fixed_bias + ["scaled"] * settings.scale
        facts += [] if settings.margin is None else [f"margin {show(settings.margin)}"]
        facts += [] if settings.keep == "last" else [KEPT[settings.keep]]
        return facts + ([f"stops at update {settings.max_updates:,}"] if settings.max_updates else [])

    def start_facts(self, origin: State) -> Iterator[Fact]:
        if self.scaling:
            centres, factors = (wording.vector(numbers, wording.MOST_NAMES) for numbers in self.scaling)
            yield "scaling", f"each input is (X - centre) × factor, with centres {centres} and factors {factors}"
        rows, label = self.rows_of(origin.weights.numbers), f"step {origin.step:,}" if origin.step else "start"
        is_blank = len(rows) > 1 and not any(origin.weights.numbers)
        yield label, "all 0" if is_blank else "; ".join(wording.vector(self.shown(row)) for row in rows)

    def weight_facts(self, state: State, answering: Weights) -> Iterator[Fact]:
        def listing(label: str, numbers: Sequence[Number], remark: str = "") -> Iterator[Fact]:
            for group in self.groups:
                row = self.shown(numbers)[group.places.start : group.places.stop]
                most = wording.MOST_IN_ROW if group.name and len(row) > wording.MOST_NAMES else wording.MOST_WEIGHTS
                yield label, f"{f'for {group.name}: ' * bool(group.name)}{wording.vector(row, most)}{remark}"
                label = remark = ""

        steps = counted(state.step - state.since, "step")
        kept = {"last": "", "best": ", the best met", "average": f", the mean over {steps}"}[self.settings.keep]
        yield from listing("weights", self.as_given(answering), kept + ", on the inputs as given" * bool(self.scaling))
        if self.scaling:
            yield from listing("scaled", answering.numbers, ", on the scaled inputs")
        if kept:
            errors = self.error_count(state.weights, self.points)
            yield from listing("last weights", self.as_given(state.weights), f", with {errors:,} wrong")

    def written(self, weights: Weights) -> tuple[Any, ...]:
        """As JSON and Python give them: one row, or a row for each class."""
        numbers = self.as_given(weights)
        return numbers if self.as_line() else tuple(self.rows_of(numbers))

    def results(self, state: State, answering: Weights) -> dict[str, Any]:
        values: dict[str, Any] = {"weights": self.written(answering), "last_weights": self.written(state.weights)}
        if (best := self.best(state)) and best.errors:
            values["best"] = {"weights": self.written(best.weights), "errors": best.errors}
        return values | ({"scaling": self.scaling._asdict()} if self.scaling else {})

    def describe(self, state: State, outcome: Outcome | None, known: Known) -> str:
        return describe_perceptron(self, state, outcome, known)
