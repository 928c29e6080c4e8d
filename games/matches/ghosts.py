"""A finished solo run as a later one sees it: where its runner was, and when."""

from typing import NamedTuple

from games.matches import log
from games.matches.fold import Fold
from games.models import Match
from games.rules.grid import Point


class Trace(NamedTuple):
    """Times count from the run's start."""

    steps: list[tuple[int, int, Point]]  # a time, a maze's number, and the square from then on
    splits: list[int]  # when each maze was solved


def trace(match: Match) -> Trace:
    fold = Fold(match.id, match.engine, match.setup, created_s=0)
    steps = [(0, 1, fold.state.setup.start)]
    for body in log.tail(match.id, after=0):
        fold.take(body)
        state = fold.state
        where = (state.round, state.runners[0].position)
        if where != steps[-1][1:]:
            steps.append((state.now - state.started_at - state.runners[0].lag_ms, *where))
    finish_ms = fold.state.runners[0].time_ms
    return Trace(steps, [*fold.state.splits, *([] if finish_ms is None else [finish_ms])])
