"""Deals runs on layouts that are generated for them."""

from random import Random

from games.rules.maze.generate import generate
from games.rules.maze.layout import fair_starts
from games.rules.maze.state import Setup


def deal(seed: int) -> Setup:
    random = Random(seed)
    while True:
        layout = generate(random.getrandbits(128))
        if starts := [each for each in fair_starts(layout).items() if each[1] >= 12]:
            return Setup(seed, layout, *random.choice(starts))
