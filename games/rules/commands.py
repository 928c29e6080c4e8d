"""What a player may ask for, and how the rules say no."""

from collections.abc import Callable
from typing import Final, Literal

from msgspec import Struct, field

from games.rules.grid import DIRECTIONS, Direction, Point

Colour = Literal["yellow", "orange", "green", "purple"]
Action = Direction | Literal["explore", "escalator", "vortex"]
Hands = tuple[tuple[Action, ...], ...]  # the actions of each seat
Motion = Literal["give_up", "pause", "resume"]

COLOURS: Final[tuple[Colour, ...]] = ("yellow", "orange", "green", "purple")
ACTIONS: Final[tuple[Action, ...]] = (*DIRECTIONS, "explore", "escalator", "vortex")


class Act(Struct, frozen=True, omit_defaults=True):
    """Use an action. `origin` is where the sender saw the piece, so one of two racers wins."""

    action: Action
    hero: Colour | None = None
    origin: Point | None = field(default=None, name="from")
    to: Point | None = None


class Signal(Struct, frozen=True):
    """Ping a seat, or put the Do Something pawn in front of it."""

    seat: int


class ReturnPawn(Struct, frozen=True):
    """Give the Do Something pawn back."""


class Leave(Struct, frozen=True):
    """Give up for good, which is not the same as losing the connection."""


class Vote(Struct, frozen=True):
    """Propose something to the table, agree to it, or speak against it."""

    motion: Motion
    agree: bool = True


class TurnCard(Struct, frozen=True):
    """Under the solo rule, turn up the next action card."""


class AskWay(Struct, frozen=True):
    """Be told the way to the goal, which makes the run an assisted one."""


# Only the server sends the next three: no socket message has them.


class TakeSeat(Struct, frozen=True):
    """A person takes over a bot's seat."""


class Hold(Struct, frozen=True):
    """A party's host pauses or resumes, with no vote. It is no seat's command."""

    on: bool


class CallOff(Struct, frozen=True):
    """A party's host ends the match. It is no seat's command."""


Command = Act | Signal | ReturnPawn | Leave | Vote | TurnCard | AskWay | TakeSeat | Hold | CallOff

RefusalCode = Literal[
    "malformed",
    "not_your_action",
    "blocked",
    "stale",
    "not_playing",
    "silence",
    "cooldown",
    "rate_limited",
]


class Refusal(Struct, frozen=True):
    """Programs read the code, which is stable. People read the message."""

    code: RefusalCode
    text: str  # in English, with a `%s` if it has a `name`
    name: str | None = None

    def message(self, translate: Callable[[str], str] = str) -> str:
        text = translate(self.text)
        return text % translate(self.name) if self.name else text
