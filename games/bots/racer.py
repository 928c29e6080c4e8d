"""Bots in a Maze race. They know the way, but read it, hesitate and slip as people do."""

from random import Random
from typing import Final

from games.rules.commands import Act, Command
from games.rules.engine import Status
from games.rules.grid import DIRECTIONS, step
from games.rules.maze.layout import distances
from games.rules.maze.state import State

READING_SLOTS: Final = 3
HESITATION: Final = 0.2
WRONG_TURN: Final = 0.06
CLUMSINESS: Final = {"easy": 2.0, "normal": 1.0, "hard": 0.25}  # times those two chances


def ways(state: State, seat: int) -> list[Act]:
    """A runner's possible steps, the best first."""
    at, to_goal = state.runners[seat].position, distances(state.setup.layout)
    sides = [side for side in DIRECTIONS if step(at, side) in to_goal]
    return [Act(side, origin=at) for side in sorted(sides, key=lambda s: to_goal[step(at, s)])]


def commands(
    state: State, now: int, slot_ms: int, difficulty: str = "normal"
) -> list[tuple[int, Command]]:
    if state.started_at is None or now < state.started_at + READING_SLOTS * slot_ms:
        return []
    layout, clumsiness = state.setup.layout, CLUMSINESS[difficulty]
    chosen: list[tuple[int, Command]] = []
    for seat in sorted(state.bots | state.covered):
        runner = state.runners[seat]
        # Seeded by what every worker sees, so that all of them roll the same.
        luck = Random(f"{state.setup.start} {seat} {now // slot_ms}").random()
        if runner.status is Status.PLAYING and luck >= HESITATION * clumsiness:
            spare = layout.step_limit - runner.steps - distances(layout)[runner.position]
            slips = spare >= 2 and luck >= 1 - WRONG_TURN * clumsiness
            chosen.append((seat, ways(state, seat)[-1 if slips else 0]))
    return chosen
