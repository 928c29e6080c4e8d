"""A table of scripted people with no bots, with which to measure the levels."""

from random import Random
from typing import Final

from games.bots.clock import Clock
from games.bots.errands import Errands
from games.bots.plan import steps
from games.rules.commands import Act
from games.rules.magic_maze.state import State
from games.rules.magic_maze.view import legal, visible

ACTION_MS: Final = 2_200
SLIPS: Final = 0.1


class Crew:
    """They make the best move, one at a time. Now and then somebody makes any other instead."""

    def __init__(self, action_ms: int, seed: int) -> None:
        self._action_ms, self._random = action_ms, Random(f"crew {seed}")

    def thinking_ms(self) -> int:
        return round(self._action_ms * self._random.uniform(0.5, 1.5))

    def act(self, state: State, now: int) -> tuple[int, Act] | None:
        state = visible(state)
        if self._random.random() < SLIPS:
            acts = [(seat, act) for seat in range(state.seats) for act in legal(state, seat, now)]
            return self._random.choice(acts) if acts else None
        errands = Errands(state)
        step = next(steps(errands, Clock(errands, now, self._action_ms)), None)
        for act in step.acts if step else ():
            for seat, hand in enumerate(state.hands):
                if act.action in hand:
                    return seat, act
        return None
