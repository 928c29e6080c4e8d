"""A maze's walls and goal, and the starts that are fair in it."""

from collections import deque
from functools import lru_cache
from typing import Final

from msgspec import Struct

from games.rules.grid import DIRECTIONS, Point, manhattan, step

PATH: Final = "0"
WALL: Final = "1"
GOAL: Final = "2"
STEP_LIMIT: Final = 20
MIN_START_DISTANCE: Final = 6


class Layout(Struct, frozen=True):
    grid: tuple[str, ...]  # rows of 0, 1 and 2, north first
    step_limit: int = STEP_LIMIT
    start: Point | None = None  # fixed by its maker; otherwise each game draws one

    @property
    def goals(self) -> list[Point]:
        return [
            (x, y) for y, row in enumerate(self.grid) for x, cell in enumerate(row) if cell == GOAL
        ]

    def cell(self, point: Point) -> str:
        """What is at a point. Everything off the board is wall."""
        x, y = point
        if 0 <= y < len(self.grid) and 0 <= x < len(self.grid[y]):
            return self.grid[y][x]
        return WALL


@lru_cache(maxsize=64)
def distances(layout: Layout) -> dict[Point, int]:
    """The length of the shortest way to the goal from each square that has one. Read only."""
    found = dict.fromkeys(layout.goals, 0)
    queue = deque(found)
    while queue:
        here = queue.popleft()
        for direction in DIRECTIONS:
            there = step(here, direction)
            if there not in found and layout.cell(there) != WALL:
                found[there] = found[here] + 1
                queue.append(there)
    return found


@lru_cache(maxsize=64)
def fair_starts(layout: Layout) -> dict[Point, int]:
    """Each allowed start with its par, read only. Distance alone would deal lost games."""
    if layout.start:
        par = distances(layout).get(layout.start, 0)
        return {layout.start: par} if 0 < par <= layout.step_limit else {}
    goals = layout.goals
    return {
        point: par
        for point, par in sorted(distances(layout).items())
        if par <= layout.step_limit
        and all(manhattan(point, goal) >= MIN_START_DISTANCE for goal in goals)
    }
