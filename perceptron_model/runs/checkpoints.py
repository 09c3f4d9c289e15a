"""Finding any earlier step of a run. Learners are deterministic, so it is replayed from a state that was kept."""

from collections import deque

from perceptron_model.learners.interface import Learner
from perceptron_model.learners.state import State
from perceptron_model.runs.history import Samples

ENDLESS = 2**62
NUMBERS_KEPT = 200_000  # in all the checkpoints together


class Checkpoints:
    def __init__(self, learner: Learner, origin: State) -> None:
        self.learner, self.origin = learner, origin
        room = NUMBERS_KEPT // (len(origin.weights.floats) + len(learner.points) // 4)
        self.spread: Samples[State] = Samples(max(16, min(128, room)))  # along the whole run
        self.spread.add(origin.step, origin)
        self.recent: deque[State] = deque(maxlen=max(8, min(32, room)))

    def state_at(self, step: int, current: State) -> State:
        if step == current.step:
            return current
        nearby = (state for state in (current, *self.recent) if state.step <= step)
        state = max((self.spread.latest_by(step), *nearby), key=lambda state: state.step)
        while state.step < step:
            if not (self.recent and self.recent[-1] is state):  # the next step back will start from here too
                self.recent.append(state)
            state = self.learner.advance(state, step - state.step, ENDLESS).state
        return state

    def after_pass(self, passes: int, current: State) -> State:
        origin = self.origin
        step = origin.step - origin.position + (passes - origin.passes) * self.learner.steps_per_pass
        return self.state_at(step, current)
