"""Makes new layouts with forks, dead ends and a few loops."""

from random import Random
from typing import Final

from games.rules.grid import DIRECTIONS, Point, step
from games.rules.maze.layout import GOAL, PATH, STEP_LIMIT, WALL, Layout

STANDARD_SIDE: Final = 14
LOOP_CHANCE: Final = 0.12


def generate(
    seed: int,
    width: int = STANDARD_SIDE,
    height: int = STANDARD_SIDE,
    step_limit: int = STEP_LIMIT,
) -> Layout:
    """A walled maze with its goal in the south-east corner. A tiny one may have no fair start."""
    random = Random(seed)
    goal = (width - 2, height - 2)
    inside = {(x, y) for x in range(1, width - 1) for y in range(1, height - 1)}
    paths = {goal}

    def paths_beside(point: Point) -> list[Point]:
        return [near for way in DIRECTIONS if (near := step(point, way)) in paths]

    def is_diggable(point: Point) -> bool:
        """Touching one path grows a tree. Touching another at a corner would look like a gap."""
        x, y = point
        corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
        return (
            point in inside
            and point not in paths
            and len(paths_beside(point)) == 1
            and all(paths & {(cx, y), (x, cy)} for cx, cy in corners if (cx, cy) in paths)
        )

    growing = [goal]
    while growing:
        here = growing[-1] if random.random() < 0.75 else random.choice(growing)
        diggable = [near for way in DIRECTIONS if is_diggable(near := step(here, way))]
        if diggable:
            growing.append(random.choice(diggable))
            paths.add(growing[-1])
        else:
            growing.remove(here)

    for wall in sorted(inside - paths):
        beside = paths_beside(wall)
        joins_two_sides = len(beside) == 2 and any(a == b for a, b in zip(*beside, strict=True))
        if joins_two_sides and random.random() < LOOP_CHANCE:
            paths.add(wall)

    cells = dict.fromkeys(paths, PATH) | {goal: GOAL}
    rows = ("".join(cells.get((x, y), WALL) for x in range(width)) for y in range(height))
    return Layout(tuple(rows), step_limit)
