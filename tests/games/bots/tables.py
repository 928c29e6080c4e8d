"""Small drawn malls in which seat 0 is a person and seat 1 a bot."""

from msgspec.structs import replace

from games.bots import team
from games.rules.commands import ACTIONS, Act, Signal
from tests.support.ascii_board import ANNEX, Mall, tile

TWO_DOORS = """
    #  #  d  #
    d  #  Y  #
    .  #  .  #
    .  .  .  #
"""
SHOP = tile("shop", "iy . d .\n. . . .\n. . . .\n. in . .")


def named(rules):
    return f"{rules.name}{rules.level or ''}"


def with_bot(rules, drawing, *stack, person=(), bot=None, hands=None):
    hands = hands or (person, bot or tuple(action for action in ACTIONS if action not in person))
    return only_those_drawn(
        Mall(rules, drawing, *stack, hands=hands, bots=frozenset(range(1, len(hands))))
    )


def only_those_drawn(mall):
    """The other heroes have their items and are gone, so that bots find no work in the annex."""
    gone = [hero for hero, at in mall.state.heroes.items() if at >= ANNEX]
    heroes = mall.state.heroes | dict.fromkeys(gone)
    mall.state = replace(mall.state, heroes=heroes, taken=tuple(gone))
    return mall


def choose(mall, difficulty="easy"):
    return team.choose(mall.state, mall.log[-team.MEMORY :], mall.now, "normal", difficulty)


def play(mall, seconds, difficulty="easy"):
    """The bot's commands, each with the second in which it came. All must be accepted."""
    made = []
    for second in range(1, seconds + 1):
        mall.wait(1000)
        for seat, command in choose(mall, difficulty):
            mall.accept(seat, command)
            made.append((second, command))
    return made


def moves(made):
    return [(second, each.hero, each.to) for second, each in made if isinstance(each, Act)]


def signals(made):
    return [second for second, command in made if command == Signal(0)]
