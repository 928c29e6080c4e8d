"""The tutorial: short Classic matches on tiles of their own, with no clock.

A lesson's goals are for its page to tick off. Each, once met, stays met, and none can be put out
of reach. The vault holds the items and exits that a lesson has no use for, or the rules would
call it a dead end.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Final, NamedTuple

import msgspec
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.matches import dealing
from games.models import Match, Player
from games.rules.commands import COLOURS, Hands
from games.rules.grid import DIRECTIONS, Point
from games.rules.magic_maze.deal import Setup
from games.rules.magic_maze.geometry import CENTRE_SQUARES
from games.rules.magic_maze.tiles import Tile

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise, StrPromise


class Step(NamedTuple):
    goal: str  # a name from the page's `js/tutorial/goals.js`
    text: "StrPromise"
    keys: "StrOrPromise" = ""  # how to do it on a keyboard


@dataclass(frozen=True, kw_only=True)
class Lesson:
    title: "StrPromise"
    symbol: str  # its picture in the list
    tiles: tuple[str, ...]  # the start tile, then the stack
    heroes: tuple[Point, ...] = CENTRE_SQUARES  # yellow, orange, green, purple
    hands: Hands = (DIRECTIONS,)  # the learner's, then any bot's
    steps: tuple[Step, ...]
    moral: "StrPromise"


LESSONS: Final[dict[int, Lesson]] = {
    1: Lesson(
        title=_("Shared heroes"),
        symbol="hero",
        tiles=("first-steps", "vault"),
        steps=(
            Step(
                "yellow-item",
                _("Tap the yellow hero, then a lit square. Head for the yellow item!"),
                _("Keys: 1, then the arrows."),
            ),
            Step(
                "green-item",
                _("Now take the green hero to the green item."),
                _("Keys: 3, then the arrows."),
            ),
        ),
        moral=_("Nobody owns a hero. Anyone can move any of them, at any time."),
    ),
    2: Lesson(
        title=_("Teamwork"),
        symbol="ping",
        tiles=("together", "vault"),
        heroes=((3, 3), (0, 3), (2, 3), (1, 3)),
        hands=(("north", "east"), ("south", "west")),
        steps=(
            Step(
                "yellow-item",
                _(
                    "You can only go up and right. The bot goes down and left. Get the "
                    "yellow hero to the item. Start by going up!"
                ),
            ),
            Step("green-item", _("Now bring the green hero to the green item, together.")),
        ),
        moral=_("No talking! If a team-mate misses their move, tap their name."),
    ),
    3: Lesson(
        title=_("Exploring"),
        symbol="out",
        tiles=("porch", "gallery", "vault"),
        heroes=((2, 1), (1, 1), (1, 2), (2, 2)),
        hands=((*DIRECTIONS, "explore"),),
        steps=(
            Step(
                "explored",
                _("Move a hero to the magnifying glass, then tap the lit space beyond it."),
                _("Key: E."),
            ),
            Step("yellow-item", _("The mall has grown. Take the yellow hero to their item.")),
        ),
        moral=_("The items and exits start out hidden, so explore early."),
    ),
    4: Lesson(
        title=_("Escalators and vortexes"),
        symbol="vortex",
        tiles=("shortcuts", "vault"),
        heroes=((0, 0), (1, 1), (0, 2), (1, 2)),
        hands=((*DIRECTIONS, "escalator", "vortex"),),
        steps=(
            Step(
                "yellow-item",
                _(
                    "Move the yellow hero to the escalator. Tap its far end to ride, "
                    "then grab the item."
                ),
                _("Key: S."),
            ),
            Step(
                "green-item",
                _(
                    "Move the green hero to the green vortex. Tap the other one to jump, "
                    "then grab the item."
                ),
                _("Keys: V, then Space."),
            ),
        ),
        moral=_("Anyone can ride an escalator. A vortex only takes the hero of its colour."),
    ),
    5: Lesson(
        title=_("Time"),
        symbol="time",
        tiles=("alcove", "vault"),
        steps=(
            Step(
                "time-square",
                _(
                    "A real game lasts just 3 minutes. Stop any hero on the hourglass to "
                    "get more time."
                ),
            ),
            Step(
                "green-item",
                _(
                    "That adds 2 minutes, and you may talk until someone moves. Now take "
                    "the green hero to their item."
                ),
            ),
        ),
        moral=_("Each hourglass works only once."),
    ),
    6: Lesson(
        title=_("Grab and run"),
        symbol="exit",
        tiles=("pinwheel",),
        steps=(
            Step("alarm", _("Take each of the four heroes to their item.")),
            Step(
                "escaped",
                _("The alarm! Vortexes stop working. Get each hero to the exit of their colour."),
            ),
        ),
        moral=_("You escaped! Now try it against the clock, with three bots to help."),
    ),
}


@cache
def _tiles() -> dict[str, Tile]:
    content = (files("games.data") / "lesson_tiles.json").read_bytes()
    return {tile.id: tile for tile in msgspec.json.decode(content, type=list[Tile])}


def setup_of(lesson: Lesson) -> Setup:
    start, *stack = (_tiles()[name] for name in lesson.tiles)
    return Setup(
        seed=0,
        ruleset="classic",
        start_tile=start,
        stack=tuple(stack),
        heroes=dict(zip(COLOURS, lesson.heroes, strict=True)),
        hands=lesson.hands,
        bots=frozenset(range(1, len(lesson.hands))),
        countdown_ms=0,
        clock_ms=None,
    )


def start(player: Player, number: int) -> Match:
    """The lesson's number is kept as the match's level."""
    setup = setup_of(LESSONS[number])
    lineup = [player, *(None for _seat in setup.bots)]
    return dealing.create(kinds.TUTORIAL.name, setup, lineup, level=number)


def lesson_of(match: Match) -> Lesson | None:
    return LESSONS.get(match.level or 0) if match.kind is kinds.TUTORIAL else None
