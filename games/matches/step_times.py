"""How long a runner took over each step of a finished Maze, beside its effort."""

from typing import NamedTuple

from games.matches import log
from games.models import Seat
from games.rules.maze import effort
from games.rules.maze.state import Stepped


class StepTime(NamedTuple):
    ms: int  # without the round trip
    effort_ms: int


def of(seat: Seat) -> list[StepTime]:
    if not (bodies := log.tail(seat.match_id, after=0)):
        return []
    fold, times, last_ms = log.begin(seat.match), [], 0
    for body in bodies:
        before = fold.state.runners[seat.index]
        fold.take(body)
        for change in fold.recent[-1].changes:
            if isinstance(change, Stepped) and change.seat == seat.index:
                state = fold.state
                now_ms = state.now - state.started_at - state.runners[seat.index].lag_ms
                efforts = effort.of_each_step((*before.trail[-1:], before.position, change.to))
                times.append(StepTime(now_ms - last_ms, efforts[-1]))
                last_ms = now_ms
    return times
