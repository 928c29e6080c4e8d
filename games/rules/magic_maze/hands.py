"""Who holds which actions."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from games.rules.commands import ACTIONS, Action, Hands
from games.rules.grid import is_direction
from games.rules.magic_maze.ruleset import Ruleset

T = TypeVar("T")

# Hands that are dealt at random are dealt again, up to this often, until each person can have a
# good one. Over half of all deals do, at the most demanding table.
REDEALS: Final = 50

_FOUR: Final[Hands] = (("north",), ("south", "explore"), ("east", "escalator"), ("west", "vortex"))
_COMPASS: Final[Hands] = (("north",), ("south",), ("east",), ("west",))

MALL_HANDS: Final[dict[int, Hands]] = {
    1: (ACTIONS,),
    2: (("north", "east", "explore"), ("south", "west", "escalator", "vortex")),
    3: (("north", "east", "vortex"), ("south", "explore"), ("west", "escalator")),
    4: _FOUR,
    5: (*_COMPASS, ("explore", "escalator", "vortex")),
    6: (*_COMPASS, ("explore",), ("escalator", "vortex")),
    7: (*_COMPASS, ("explore",), ("escalator",), ("vortex",)),
    8: (*_COMPASS, ("explore",), ("escalator",), ("vortex",), ("north",)),
}

TABLETOP_HANDS: Final[dict[int, Hands]] = {
    1: (ACTIONS,),
    2: (("north", "east", "vortex"), ("south", "west", "explore", "escalator")),
    3: (("north", "east"), ("south", "explore", "escalator"), ("west", "vortex")),
    4: _FOUR,
    5: (*_FOUR, ("west",)),
    6: (*_FOUR, ("west",), ("east",)),
    7: (*_FOUR, ("west",), ("east",), ("south",)),
    8: (*_FOUR, ("west",), ("east",), ("south",), ("north",)),
}


def deal_at_random(players: int, random: Random) -> Hands:
    """All seven actions, as evenly as they go, with the short hand at any seat."""
    shuffled = random.sample(ACTIONS, len(ACTIONS))
    hands = [tuple(sorted(shuffled[seat::players], key=ACTIONS.index)) for seat in range(players)]
    random.shuffle(hands)
    return tuple(hands)


def deal_with_one_empty_hand(players: int, random: Random) -> Hands:
    hands = list(TABLETOP_HANDS[players - 1])
    hands.insert(random.randrange(players), ())
    return tuple(hands)


def seats_with_no_actions(hands: Hands) -> tuple[int, ...]:
    return tuple(seat for seat, hand in enumerate(hands) if not hand)


def deal_without_vortex(players: int, _random: Random) -> Hands:
    return tuple(tuple(a for a in hand if a != "vortex") for hand in TABLETOP_HANDS[players])


def actions_in_play(rules: Ruleset) -> list[Action]:
    return [action for action in ACTIONS if action != "vortex" or action in rules.features]


def worth(hand: Sequence[Action]) -> tuple[bool, int]:
    """How much a hand gives a person to do. A direction counts most, then a second action."""
    return any(map(is_direction, hand)), min(len(hand), 2)


def deal_table(
    rules: Ruleset, seats: int, bots: frozenset[int], rotation: int, random: Random
) -> Hands:
    """People get the best hands and bots the rest. Each `rotation` moves the people's hands on."""
    people = [seat for seat in range(seats) if seat not in bots]
    in_play = actions_in_play(rules)
    for _ in range(REDEALS):
        hands = [tuple(a for a in hand if a in in_play) for hand in rules.deal_hands(seats, random)]
        if not (people and bots):
            return tuple(_rotated(hands, rotation))
        if sum(worth(hand) == (True, 2) for hand in hands) >= len(people):
            break
    least = sorted(map(worth, hands))[-len(people)]
    better = [hand for hand in hands if worth(hand) > least]
    tied = _rotated([hand for hand in hands if worth(hand) == least], rotation)
    theirs = [*better, *tied][: len(people)]
    for hand in theirs:
        hands.remove(hand)
    by_seat = dict(zip(people, _rotated(theirs, rotation) if better else theirs, strict=True))
    return tuple(hands.pop(0) if seat in bots else by_seat[seat] for seat in range(seats))


def _rotated(row: list[T], places: int) -> list[T]:
    cut = -places % len(row)
    return row[cut:] + row[:cut]
