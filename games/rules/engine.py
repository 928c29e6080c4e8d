"""The shape that every game has, so that the log and the rooms need not know which is played.

All times are milliseconds since the match was created.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final, Generic, TypeVar

from msgspec import Struct

from games.rules.commands import Act, Command, Refusal
from games.rules.words import gettext_noop as _

RULES_VERSION: Final = 1  # the first; `games.kinds` says which one each kind is dealt under
COUNTDOWN_MS: Final = 3_000
CLOCK_MS: Final = 180_000  # in a game whose lobby may choose another length
DESERTED_AFTER_MS: Final = 10 * 60_000


class Status(StrEnum):
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"

    @property
    def is_over(self) -> bool:
        return self is not Status.PLAYING and self is not Status.COUNTDOWN


class Ending(StrEnum):
    GOAL = "goal"
    ESCAPED = "escaped"
    OUT_OF_STEPS = "out_of_steps"
    OUT_OF_TIME = "out_of_time"
    DEAD_END = "dead_end"
    LEFT = "left"
    DESERTED = "deserted"
    GAVE_UP = "gave_up"
    CALLED_OFF = "called_off"  # by a party's host
    NO_EXIT = "no_exit"  # a hero is left with no exit that they could reach and use
    COLLAPSED = "collapsed"  # a flip had to take two tiles away, and could not
    TOO_LONG = "too_long"  # its log is full


# Facts, events and states hold no cycles, and are many. `gc=False` hides them from the collector.
class Fact(Struct, frozen=True, gc=False, tag_field="type"):
    """One change to a match. Tags and fields are stored in logs and sent to clients."""


class Started(Fact, frozen=True, tag="started"):
    pass


class Ended(Fact, frozen=True, tag="ended"):
    status: Status
    ending: Ending


TOO_LONG: Final = Ended(Status.LOST, Ending.TOO_LONG)

ChangeT = TypeVar("ChangeT")


class Event(Struct, Generic[ChangeT], frozen=True, gc=False):
    """Everything that one command, or one moment on the clock, caused."""

    kind: str
    at: int
    seat: int | None
    changes: tuple[ChangeT, ...]


class MatchState(Struct, frozen=True, kw_only=True, gc=False):
    """What the states of all games share."""

    status: Status
    seats: int
    bots: frozenset[int]
    countdown_ms: int = 0
    now: int = 0  # the time of the last event
    ending: Ending | None = None
    covered: frozenset[int] = frozenset()  # people for whom a bot stands in

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.bots]


class Attendance(Struct, frozen=True):
    """Who is there. The rules cannot know, so they are told."""

    away_ms: Mapping[int, int]  # for each seat that is not connected, for how long
    watched: bool  # somebody, seated or not, is being shown the match

    def deserted_ms(self, state: MatchState) -> int | None:
        """For how long every person has been away, or None while one is connected."""
        if any(seat not in self.away_ms for seat in state.people):
            return None
        return min((self.away_ms[seat] for seat in state.people), default=None)


EVERYBODY_HERE: Final = Attendance(away_ms={}, watched=True)


class SeatOutcome(Struct, frozen=True):
    status: Status
    time_ms: int | None  # only a winner has a time
    steps: int  # steps in a Maze, actions in Magic Maze
    place: int | None = None
    unranked: str = ""  # why this seat's result is on no board: `assisted`
    effort_ms: int | None = None  # how long a quick player takes over those steps


class Outcome(Struct, frozen=True):
    time_ms: int  # from the start to the end, however it ended
    with_bots: bool
    seats: tuple[SeatOutcome, ...]
    unranked: str = ""  # why no seat's result is on a board: `paused`, `custom_rules`, or `seen`


SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT", bound=MatchState)


NO_POINTING = Refusal("silence", _("You can point only while the team may talk."))


@dataclass(frozen=True)
class Engine(Generic[SetupT, StateT, ChangeT]):
    """A game. Callers never pass a time earlier than `state.now`, and tick before they decide."""

    setup_type: type[SetupT]
    change_type: Any  # the union of the game's facts, for decoding
    begin: Callable[[SetupT], StateT]
    decide: Callable[[StateT, int, Command, int], Event[ChangeT] | Refusal]
    apply: Callable[[StateT, Event[ChangeT]], StateT]
    # The next event that needs no command, if one is owed by now.
    tick: Callable[[StateT, int, Attendance], Event[ChangeT] | None]
    # When the clock next owes an event, whoever is there.
    due: Callable[[StateT], int | None]
    # Why a player may not write this text now, if they may not.
    refuse_chat: Callable[[StateT, str], Refusal | None]
    # All that a seat, or a spectator, may know.
    view: Callable[[StateT, int | None, int], dict[str, Any]]
    outcome: Callable[[StateT], Outcome]
    # The event that ends a match for being too long, whatever its rules version.
    cut_off: Callable[[StateT, int], Event[Any]] = lambda _state, now: Event(
        "ended", now, None, (TOO_LONG,)
    )
    # The fewest steps that win, in a game that is scored by pace.
    par: Callable[[SetupT], int | None] = lambda _setup: None
    # Takes its sender's round trip, in ms, off the time of a command's event.
    allow_for_lag: Callable[[StateT, Event[ChangeT], int], Event[ChangeT]] | None = None
    # What a lobby had changed in the rules when this was dealt.
    variations: Callable[[SetupT], Mapping[str, Any]] = lambda _setup: {}
    # Whether the command `Hold` has paused the match.
    is_held: Callable[[StateT], bool] = lambda _state: False
    # How much there is to do in a seat. A latecomer gets the best of the bots' seats.
    seat_worth: Callable[[StateT, int], tuple[int, ...]] = lambda _state, _seat: ()
    # Why a player may not point at this square now, if they may not.
    refuse_pointing: Callable[[StateT, tuple[int, int]], Refusal | None] = lambda _state, _at: (
        NO_POINTING
    )
    # The acts that a seat may aim at now, on a shared screen.
    aimable: Callable[[StateT, int, int], Sequence[Act]] = lambda _state, _seat, _now: ()


AnyEngine = Engine[Any, Any, Any]


def refuse_unless_playing(state: MatchState) -> Refusal | None:
    if state.status is Status.PLAYING:
        return None
    if state.status is Status.COUNTDOWN:
        return Refusal("not_playing", _("Wait for the countdown."))
    return Refusal("not_playing", _("The match is over."))
