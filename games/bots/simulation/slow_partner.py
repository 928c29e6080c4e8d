"""A stand-in for a beginner, with which to measure how well the bots put up with one."""

from random import Random
from typing import Final

from games.bots.team import suggest
from games.rules.commands import Act
from games.rules.magic_maze.state import State
from games.rules.magic_maze.view import legal, visible

THINKING_MS: Final = (2_000, 4_000)
WRONG_MOVES: Final = 0.1


class SlowPartner:
    """Takes seconds to see that it is their turn, and then sometimes does something else."""

    def __init__(self, seat: int, seed: int) -> None:
        self.seat = seat
        self._random = Random(f"partner {seed}")
        self._acts_at: int | None = None

    def act(self, state: State, now: int) -> Act | None:
        suggestion = suggest(state, now)
        if suggestion is None or suggestion[0] != self.seat:
            self._acts_at = None
            return None
        if self._acts_at is None:
            self._acts_at = now + self._random.randint(*THINKING_MS)
        if now < self._acts_at:
            return None
        self._acts_at, right = None, suggestion[1]
        if self._random.random() >= WRONG_MOVES:
            return right
        wrong = [act for act in legal(visible(state), self.seat, now) if act != right]
        return self._random.choice(wrong or [right])
