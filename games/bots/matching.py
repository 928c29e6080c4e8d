"""Who takes which item or exit, where the rules leave a choice and each serves one hero."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from games.bots.terrain import FAR, Squares
from games.rules.commands import Colour

# Each hero's squares. Those in one set serve as one, as the copies of an item do.
Choices = dict[Colour, list[Squares]]
Matching = dict[Colour, Squares]


def matchings(choices: Choices) -> Iterator[Matching]:
    """Every way to give each hero squares of their own."""
    for picks in product(*choices.values()):
        if len(set(picks)) == len(picks):
            yield dict(zip(choices, picks, strict=True))


def cost(matching: Matching, distance: Callable[[Colour, Squares], int]) -> int:
    return sum(distance(hero, squares) for hero, squares in matching.items())


def least_cost(options: Sequence[Matching], distance: Callable[[Colour, Squares], int]) -> int:
    return min((cost(matching, distance) for matching in options), default=FAR)
