"""The state of a match, and how each change leads to the next state."""

from typing import assert_never

from msgspec.structs import replace

from games.rules.commands import Colour, Hands
from games.rules.countdown import CountdownBegan
from games.rules.engine import Ended, Event, MatchState, Started, Status
from games.rules.grid import Point
from games.rules.magic_maze import changes as c
from games.rules.magic_maze.board import Board, PlacedTile
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.tiles import Tile


class State(MatchState, frozen=True, kw_only=True):
    """Never changed in place. `stack` and `seed` are the only secrets: see `view.visible`."""

    rules: Ruleset
    board: Board
    heroes: dict[Colour, Point | None]
    hands: Hands
    signallers: tuple[int, ...]
    actions_made: tuple[int, ...]

    stack: tuple[Tile, ...]
    seed: int = 0
    laid: tuple[Tile, ...] = ()  # what came from the stack, in case it must go back
    doomed: tuple[str, ...] | None = None
    tiles_left: int = 0
    live_doors: tuple[Point, ...] = ()
    next_tile: PlacedTile | None = None

    starts_at: int
    clock_ms: int | None  # the clock's full length
    ends_at: int | None

    taken: tuple[Colour, ...] = ()  # the items' colours
    loot: dict[Colour, Colour] = {}  # by hero
    alarm: bool = False
    spent: frozenset[Point] = frozenset()
    lifted: frozenset[str] = frozenset()
    restrictions: tuple[c.Restriction, ...] = ()
    far_sight: c.FarSight | None = None

    talk_since: int | None = None
    pawn: c.Pawn | None = None
    signalled_at: dict[int, int] = {}  # by sender

    was_covered: bool = False
    left: frozenset[int] = frozenset()  # the seats among `bots` that were people's
    handover_at: dict[int, int] = {}  # by seat
    vote: c.Poll | None = None
    next_vote_at: int = 0
    paused_at: int | None = None
    paused_ms: int = 0
    held: bool = False
    was_paused: bool = False
    is_repeat: bool = False

    @property
    def people_may_signal(self) -> bool:
        return self.rules.signal != "none" and not {*self.signallers}.isdisjoint(self.people)


def apply(state: State, event: Event[c.Change]) -> State:
    for change in event.changes:
        state = apply_change(state, change, event.at)
    made = state.actions_made
    if event.seat is not None and event.kind in c.ACTION_KINDS:
        made = (*made[: event.seat], made[event.seat] + 1, *made[event.seat + 1 :])
    return replace(state, now=event.at, actions_made=made)


def apply_change(state: State, change: c.Change, now: int) -> State:
    match change:
        case c.HeroMoved():
            return replace(state, heroes=state.heroes | {change.hero: change.to})
        case c.HeroLeft():
            return replace(state, heroes=state.heroes | {change.hero: None})
        case c.TilePlaced():
            stack = tuple(tile for tile in state.stack if tile.id != change.tile.id)
            laid = (*state.laid, *(tile for tile in state.stack if tile.id == change.tile.id))
            return replace(state, board=state.board.with_tile(change.tile), stack=stack, laid=laid)
        case c.TilesReturned():
            stack = (*state.stack, *(tile for tile in state.laid if tile.id in change.tiles))
            laid = tuple(tile for tile in state.laid if tile.id not in change.tiles)
            return replace(state, board=state.board.without(change.tiles), stack=stack, laid=laid)
        case c.DoomedChanged():
            return replace(state, doomed=change.doomed)
        case c.TilesDiscarded():
            stack = tuple(tile for tile in state.stack if tile.id not in change.tiles)
            return replace(state, stack=stack)
        case c.StackChanged(tiles_left, live_doors, next_tile):
            return replace(state, tiles_left=tiles_left, live_doors=live_doors, next_tile=next_tile)
        case c.ItemTaken():
            loot = state.loot | {change.hero: change.colour}
            return replace(state, taken=(*state.taken, change.colour), loot=loot)
        case c.AlarmSounded():
            return replace(state, alarm=True)
        case c.SquareSpent():
            return replace(state, spent=state.spent | {change.at})
        case c.BarrierLifted():
            return replace(state, lifted=state.lifted | {change.id})
        case c.ClockSet():
            return replace(state, ends_at=change.ends_at)
        case c.TalkOpened():
            return replace(state, talk_since=now)
        case c.TalkClosed():
            return replace(state, talk_since=None)
        case c.Signalled():
            return replace(state, signalled_at=state.signalled_at | {change.sender: now})
        case c.PawnMoved():
            return replace(state, pawn=change.pawn)
        case c.HandsChanged():
            return replace(state, hands=change.hands, signallers=change.signallers)
        case c.RestrictionsChanged():
            return replace(state, restrictions=change.restrictions)
        case c.FarSightChanged():
            return replace(state, far_sight=change.far_sight)
        case c.CoverChanged():
            return replace(state, covered=frozenset(change.covered), was_covered=True)
        case c.SeatLeft(seat):
            bots, left = state.bots | {seat}, state.left | {seat}
            return replace(state, bots=bots, left=left, covered=state.covered - {seat})
        case c.SeatTaken(seat, at):
            handover_at = state.handover_at | {seat: at}
            return replace(state, bots=state.bots - {seat}, handover_at=handover_at)
        case c.VoteChanged():
            return replace(state, vote=change.vote, next_vote_at=change.next_vote_at)
        case c.Paused():
            return replace(state, paused_at=now, was_paused=True)
        case c.Resumed():
            return replace(state, paused_at=None, paused_ms=change.paused_ms)
        case c.HoldChanged():
            return replace(state, held=change.held)
        case CountdownBegan(starts_at, ends_at):
            return replace(state, starts_at=starts_at, ends_at=ends_at)
        case Started():
            return replace(state, status=Status.PLAYING)
        case Ended():
            return replace(state, status=change.status, ending=change.ending)
        case _:
            assert_never(change)
