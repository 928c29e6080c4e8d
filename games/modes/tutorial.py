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
    from django_stubs_ext import StrPromise


class Step(NamedTuple):
    goal: str  # a name from the page's `js/tutorial/goals.js`
    text: "StrPromise"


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
                _(
                    "Take the yellow hero to the yellow item. Pick the hero, then a lit square. "
                    "On a keyboard, press 1, then the arrows."
                ),
            ),
            Step("green-item", _("Now take the green hero (key 3) to the green item.")),
        ),
        moral=_("Nobody owns a hero. Anybody may move any of them, at any moment."),
    ),
    2: Lesson(
        title=_("Split actions"),
        symbol="ping",
        tiles=("together", "vault"),
        heroes=((3, 3), (0, 3), (2, 3), (1, 3)),
        hands=(("north", "east"), ("south", "west")),
        steps=(
            Step(
                "yellow-item",
                _(
                    "You hold only north and east. A bot holds south and west. "
                    "Move the yellow hero north, let the bot do its part, and reach the item."
                ),
            ),
            Step("green-item", _("Now bring the green hero to the green item, together.")),
        ),
        moral=_("Nobody may talk. When a team-mate misses their move, press their name to ping."),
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
                _("Put a hero on the magnifying glass, then pick the lit space beyond it (key E)."),
            ),
            Step("yellow-item", _("The mall has grown. Take the yellow hero to their item.")),
        ),
        moral=_("Items and exits are hidden in the stack of tiles, so explore early."),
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
                _("Put the yellow hero on the stairs, ride to the far end (key S), take the item."),
            ),
            Step(
                "green-item",
                _(
                    "Put the green hero on the green vortex, jump to the other one "
                    "(key V, then Space), and take the item."
                ),
            ),
        ),
        moral=_("Escalators carry anybody. A vortex carries the hero of its colour."),
    ),
    5: Lesson(
        title=_("Time"),
        symbol="time",
        tiles=("alcove", "vault"),
        steps=(
            Step(
                "time-square",
                _("A real match gives you only 3:00. Stop any hero on the hourglass to win time."),
            ),
            Step(
                "green-item",
                _(
                    "That would add 2:00. Now the team may talk, until somebody acts. "
                    "End the talk by taking the green hero to their item."
                ),
            ),
        ),
        moral=_("An hourglass works once. In Mall and Tabletop it flips the timer, so go late."),
    ),
    6: Lesson(
        title=_("The theft and the escape"),
        symbol="exit",
        tiles=("pinwheel",),
        steps=(
            Step("alarm", _("Take each of the four heroes to their item.")),
            Step(
                "escaped",
                _("The alarm! Vortexes stop and exits open. Take each hero out by their own."),
            ),
        ),
        moral=_("You escaped, and that is the whole game. Now try it against the clock."),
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
