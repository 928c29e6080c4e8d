"""Deals runs on layouts that are generated for them: a fresh maze, a Sprint and a daily."""

from collections.abc import Callable
from random import Random
from typing import Final, NamedTuple

from games.rules.grid import manhattan
from games.rules.maze.generate import STANDARD_SIDE, generate
from games.rules.maze.layout import MIN_START_DISTANCE, STEP_LIMIT, Layout
from games.rules.maze.state import Setup, Sprint
from games.rules.maze.ways import Way, dead_ends, only_ways

PARS: Final = range(12, STEP_LIMIT + 1)
MIN_DEAD_ENDS: Final = 3
# Each maze of a Sprint has an effort of its own, so that split times can be compared too.
SPRINT_EFFORTS_MS: Final = (2200, 2350, 2500, 2650, 2800)
SPRINT_SLACK_MS: Final = 80


class Day(NamedTuple):
    side: int
    pars: range
    decoys: int  # at least


WEEK: Final = (
    Day(14, range(22, 27), 3),
    Day(15, range(27, 33), 3),
    Day(17, range(33, 39), 4),
    Day(19, range(39, 46), 4),
    Day(21, range(46, 53), 5),
    Day(23, range(53, 61), 5),
    Day(25, range(61, 71), 6),
)


def deal(seed: int) -> Setup:
    return _search(Random(seed), seed, STANDARD_SIDE, PARS, lambda _way: True)[0]


def deal_sprint(seed: int) -> Sprint:
    """Each maze makes up for those before, so every split is within the slack of its target."""
    random, mazes, owed_ms = Random(seed), [], 0

    def fits(way: Way) -> bool:
        return way.decoys > 0 and abs(way.effort_ms - owed_ms) <= SPRINT_SLACK_MS

    for effort_ms in SPRINT_EFFORTS_MS:
        owed_ms += effort_ms
        maze, way = _search(random, seed, STANDARD_SIDE, PARS, fits)
        owed_ms -= way.effort_ms
        mazes.append(maze)
    return Sprint(seed, tuple(mazes))


def deal_daily(seed: int, weekday: int) -> Setup:
    """Monday is 0."""
    day = WEEK[weekday]
    found, _way = _search(Random(seed), seed, day.side, day.pars, lambda w: w.decoys >= day.decoys)
    layout = Layout(found.layout.grid, step_limit=round(found.par * 1.25))
    return Setup(seed, layout, found.start, found.par)


def _search(
    random: Random, seed: int, side: int, pars: range, fits: Callable[[Way], bool]
) -> tuple[Setup, Way]:
    goal = (side - 2, side - 2)
    while True:
        layout = generate(random.getrandbits(128), side, side)
        starts = [
            (at, way)
            for at, way in only_ways(layout, pars[-1]).items()
            if way.par in pars and manhattan(at, goal) >= MIN_START_DISTANCE and fits(way)
        ]
        if starts and dead_ends(layout) >= MIN_DEAD_ENDS:
            start, way = random.choice(starts)
            return Setup(seed, layout, start, way.par), way
