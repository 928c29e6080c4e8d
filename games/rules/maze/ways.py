"""What the shortest way from a start asks of a player: its length, its turns and its decoys."""

from typing import NamedTuple

from games.rules.grid import DIRECTIONS, Direction, Point, manhattan, step
from games.rules.maze.effort import FIRST_STEP_MS, STRAIGHT_MS, TURN_MS
from games.rules.maze.layout import Layout, distances


class Way(NamedTuple):
    par: int
    effort_ms: int
    decoys: int  # squares on it where a step that points at the goal leads away from it
    first: Direction | None


def only_ways(layout: Layout, longest: int) -> dict[Point, Way]:
    """For each square with just one shortest way, so that its effort is no matter of choice."""
    far, [goal] = distances(layout), layout.goals
    ways = {goal: Way(0, FIRST_STEP_MS, 0, None)}
    lures: dict[Point, set[Point]] = {goal: set()}
    for at, par in far.items():  # the nearest first
        if par > longest:
            break
        beside = {near: way for way in DIRECTIONS if (near := step(at, way)) in far}
        nearer = [near for near in beside if far[near] < par]
        if len(nearer) != 1 or nearer[0] not in ways:
            continue
        to, rest = nearer[0], ways[nearer[0]]
        lures[at] = {n for n in beside if n != to and manhattan(n, goal) < manhattan(at, goal)}
        second_step_ms = STRAIGHT_MS if rest.first == beside[to] else TURN_MS if rest.par else 0
        # Nobody is lured back to the square that they have just left.
        decoys = rest.decoys + bool(lures[at]) - (lures[to] == {at})
        ways[at] = Way(par, rest.effort_ms + second_step_ms, decoys, beside[to])
    return ways


def dead_ends(layout: Layout) -> int:
    paths = distances(layout)
    return sum(sum(step(at, way) in paths for way in DIRECTIONS) == 1 for at in paths)
