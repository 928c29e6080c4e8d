"""Makes new layouts: corridors one square wide, with forks, dead ends and a few loops."""

from itertools import product
from random import Random
from typing import Final

from games.rules.grid import DIRECTIONS, Point, step
from games.rules.maze.layout import GOAL, PATH, STEP_LIMIT, WALL, Layout

STANDARD_SIDE: Final = 14
LOOP_CHANCE: Final = 0.07  # loops for each junction
BRANCH_CHANCE: Final = 0.2

Link = tuple[Point, Point]  # two neighbouring junctions, the north or west one first


def generate(
    seed: int,
    width: int = STANDARD_SIDE,
    height: int = STANDARD_SIDE,
    step_limit: int = STEP_LIMIT,
) -> Layout:
    """A walled maze with its goal in the south-east corner. A tiny one may have no fair start."""
    random = Random(seed)
    xs, ys = _lanes(random, width), _lanes(random, height)
    links = _tree(random, len(xs), len(ys))
    _add_loops(random, links, len(xs), len(ys))

    rows = [[WALL] * width for _ in range(height)]
    for (left, top), (right, bottom) in links:
        for x, y in product(range(xs[left], xs[right] + 1), range(ys[top], ys[bottom] + 1)):
            rows[y][x] = PATH
    rows[-2][-2] = GOAL
    return Layout(tuple(map("".join, rows)), step_limit)


def _lanes(random: Random, side: int) -> list[int]:
    """Where corridors may run: on every other line. An even side gets one thick wall."""
    lanes = range(1, side - 1, 2)
    thick = len(lanes) if side % 2 else random.randrange(1, max(2, len(lanes)))
    return [lane + (index >= thick) for index, lane in enumerate(lanes)]


def _tree(random: Random, columns: int, rows: int) -> set[Link]:
    """Mostly digs on from the newest junction, which winds, and now and then from an old one."""
    growing = [(random.randrange(columns), random.randrange(rows))]
    undug = set(product(range(columns), range(rows))) - {*growing}
    links = set()
    while undug:
        index = random.randrange(len(growing)) if random.random() < BRANCH_CHANCE else -1
        here = growing[index]
        if ahead := [near for way in DIRECTIONS if (near := step(here, way)) in undug]:
            growing.append(there := random.choice(ahead))
            undug.remove(there)
            links.add((min(here, there), max(here, there)))
        else:
            del growing[index]
    return links


def _add_loops(random: Random, links: set[Link], columns: int, rows: int) -> None:
    """Never round a lone pillar, which would look like a room."""
    junctions = list(product(range(columns), range(rows)))
    walls = [((x, y), (x + 1, y)) for x, y in junctions if x + 1 < columns]
    walls += [((x, y), (x, y + 1)) for x, y in junctions if y + 1 < rows]
    random.shuffle(walls)
    wanted = len(links) + round(len(junctions) * LOOP_CHANCE)
    for a, b in walls:
        if len(links) == wanted:
            return
        across = ("north", "south") if a[1] == b[1] else ("west", "east")
        beside = [(step(a, way), step(b, way)) for way in DIRECTIONS if way in across]
        if not any(
            links >= {(c, d), (min(a, c), max(a, c)), (min(b, d), max(b, d))} for c, d in beside
        ):
            links.add((a, b))
