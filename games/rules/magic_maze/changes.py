"""Everything that can change in a match. Each change says its result, so a fold needs no rules."""

from typing import Final

from msgspec import Struct

from games.rules.commands import Action, Colour, Hands, Motion
from games.rules.countdown import CountdownBegan
from games.rules.engine import Ended, Fact, Started
from games.rules.grid import Point
from games.rules.magic_maze.board import PlacedTile

ACTION_KINDS: Final = ("moved", "explored")  # of the events that an `Act` causes


class Restriction(Struct, frozen=True):
    """These heroes may not stop on these squares, nor cross them unless `passable`."""

    heroes: tuple[Colour, ...]
    squares: tuple[Point, ...]
    passable: bool
    reason: str


class FarSight(Struct, frozen=True):
    """While this lasts, exploring with this hero may name any live door."""

    hero: Colour
    tiles: int


class Pawn(Struct, frozen=True):
    sender: int
    seat: int
    since: int


class Poll(Struct, frozen=True):
    """A vote that is open."""

    motion: Motion
    agreed: tuple[int, ...]
    until: int


class HeroMoved(Fact, frozen=True, tag="hero_moved"):
    hero: Colour
    action: Action
    origin: Point
    to: Point


class HeroLeft(Fact, frozen=True, tag="hero_left"):
    hero: Colour


class TilePlaced(Fact, frozen=True, tag="tile_placed"):
    tile: PlacedTile
    door: Point


class TilesDiscarded(Fact, frozen=True, tag="tiles_discarded"):
    tiles: tuple[str, ...]


class TilesReturned(Fact, frozen=True, tag="tiles_returned"):
    """Laid tiles leave the board, and go under the stack."""

    tiles: tuple[str, ...]


class DoomedChanged(Fact, frozen=True, tag="doomed_changed"):
    """The tiles that the next flip sends back. With none, a flip would lose the match."""

    doomed: tuple[str, ...]


class StackChanged(Fact, frozen=True, tag="stack_changed"):
    tiles_left: int
    live_doors: tuple[Point, ...]
    next_tile: PlacedTile | None


class ItemTaken(Fact, frozen=True, tag="item_taken"):
    hero: Colour
    colour: Colour


class AlarmSounded(Fact, frozen=True, tag="alarm_sounded"):
    pass


class SquareSpent(Fact, frozen=True, tag="square_spent"):
    """A time square or a crystal ball is used up, a camera is disabled, or an exit has served."""

    at: Point


class BarrierLifted(Fact, frozen=True, tag="barrier_lifted"):
    """A gate opens, or a timer wall's marking fades. The timer wall stays a wall."""

    id: str


class ClockSet(Fact, frozen=True, tag="clock_set"):
    ends_at: int


class TalkOpened(Fact, frozen=True, tag="talk_opened"):
    pass


class TalkClosed(Fact, frozen=True, tag="talk_closed"):
    pass


class Signalled(Fact, frozen=True, tag="signalled"):
    sender: int
    seat: int


class PawnMoved(Fact, frozen=True, tag="pawn_moved"):
    pawn: Pawn | None


class HandsChanged(Fact, frozen=True, tag="hands_changed"):
    hands: Hands
    signallers: tuple[int, ...]


class RestrictionsChanged(Fact, frozen=True, tag="restrictions_changed"):
    restrictions: tuple[Restriction, ...]


class FarSightChanged(Fact, frozen=True, tag="far_sight_changed"):
    far_sight: FarSight | None


class CoverChanged(Fact, frozen=True, tag="cover_changed"):
    """The people for whom a bot now stands in."""

    covered: tuple[int, ...]


class SeatLeft(Fact, frozen=True, tag="seat_left"):
    """A person has gone for good, and a bot has their seat."""

    seat: int


class SeatTaken(Fact, frozen=True, tag="seat_taken"):
    """A person has a bot's seat. The bot plays on beside them until `handover_at`."""

    seat: int
    handover_at: int


class VoteChanged(Fact, frozen=True, tag="vote_changed"):
    vote: Poll | None
    next_vote_at: int = 0


class Paused(Fact, frozen=True, tag="paused"):
    pass


class Resumed(Fact, frozen=True, tag="resumed"):
    paused_ms: int  # of all the match's pauses


class HoldChanged(Fact, frozen=True, tag="hold_changed"):
    """While a party's host holds a pause, the players cannot end it."""

    held: bool


Change = (
    CountdownBegan
    | Started
    | Ended
    | HeroMoved
    | HeroLeft
    | TilePlaced
    | TilesDiscarded
    | TilesReturned
    | DoomedChanged
    | StackChanged
    | ItemTaken
    | AlarmSounded
    | SquareSpent
    | BarrierLifted
    | ClockSet
    | TalkOpened
    | TalkClosed
    | Signalled
    | PawnMoved
    | HandsChanged
    | RestrictionsChanged
    | FarSightChanged
    | CoverChanged
    | SeatLeft
    | SeatTaken
    | VoteChanged
    | Paused
    | Resumed
    | HoldChanged
)
