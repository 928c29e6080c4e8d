"""Friendly names, for a party whose people may not choose their own."""

import random
from collections.abc import Iterable
from itertools import product
from typing import Final

TRAITS: Final = """
    Brave Bright Calm Clever Cosy Daring Eager Gentle Happy Jolly Keen Kind Lucky Merry Nimble
    Plucky Quick Sunny Swift Witty
""".split()  # noqa: SIM905
ANIMALS: Final = """
    Badger Dolphin Falcon Fox Gecko Heron Koala Lemur Lynx Marmot Narwhal Otter Owl Panda Penguin
    Puffin Raven Robin Tiger Wombat
""".split()  # noqa: SIM905


def pick(taken: Iterable[str]) -> str:
    free = {" ".join(words) for words in product(TRAITS, ANIMALS)} - {*taken}
    return random.choice(sorted(free))
