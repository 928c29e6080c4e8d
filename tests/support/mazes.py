"""Measures a dealt maze by the words of the rules, with none of the generator's own code."""

from itertools import pairwise

from games.rules.grid import DIRECTIONS, manhattan, step
from games.rules.maze.layout import distances


def squares(setup):
    """The shortest way, which must be the only one."""
    far, way = distances(setup.layout), [setup.start]
    while far[way[-1]]:
        [nearer] = [at for at in beside(setup.layout, way[-1]) if far[at] < far[way[-1]]]
        way.append(nearer)
    return way


def beside(layout, square):
    return [at for side in DIRECTIONS if layout.cell(at := step(square, side)) != "1"]


def effort_ms(setup):
    moves = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(squares(setup))]
    return 450 + sum(110 if move == last else 190 for last, move in pairwise(moves))


def decoys(setup):
    way = squares(setup)
    return sum(
        any(
            at not in way and manhattan(at, way[-1]) < manhattan(square, way[-1])
            for at in beside(setup.layout, square)
        )
        for square in way
    )
