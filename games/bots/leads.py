"""What people have lately done with each hero, as anybody at the table could recall it."""

from collections.abc import Collection, Sequence
from math import dist
from typing import Final, NamedTuple

from games.rules.commands import Act, Colour
from games.rules.engine import Event
from games.rules.grid import OPPOSITE, Point, is_direction
from games.rules.magic_maze.changes import (
    Change,
    ClockSet,
    HeroMoved,
    ItemTaken,
    Signalled,
    SquareSpent,
    TilePlaced,
    TilesReturned,
)

# A hero stays a person's until nobody has moved them for this long.
WISH_MS: Final = 15_000
# For how long a signal asks for an answer: two slots at the slowest pace.
NUDGE_MS: Final = 3_300


class Deed(NamedTuple):
    """A person's move, or one that a bot made because that person signalled."""

    at: int
    seat: int
    move: HeroMoved
    is_own: bool


class Stop(NamedTuple):
    """A square from which a bot moved a led hero on, since a person last did."""

    at: Point
    stood_ms: int
    was_signalled: bool = False


class Lead(NamedTuple):
    deeds: tuple[Deed, ...]  # the latest first, back to when the hero last achieved something
    moved_at: int  # by anybody
    move: HeroMoved
    stops: tuple[Stop, ...] = ()
    # The tiles found since then by bots, who may have guessed the wrong door.
    found: tuple[str, ...] = ()

    @property
    def left(self) -> frozenset[Point]:
        """The squares that the person took the hero away from."""
        return frozenset(deed.move.origin for deed in self.deeds)

    @property
    def evidence(self) -> list[HeroMoved]:
        """The latest deed, then the person's own moves. Earlier answers may have been wrong."""
        return [self.deeds[0].move, *(deed.move for deed in self.deeds[1:] if deed.is_own)]


def takes_back(act: Act, move: HeroMoved) -> bool:
    """Whether an action would bring a hero back to where a move found them, or past it."""
    if act.origin != move.to or act.to is None:
        return False
    if is_direction(move.action) and act.action == OPPOSITE[move.action]:
        return dist(move.to, act.to) >= dist(move.to, move.origin)
    return act.to == move.origin


def _carried_on(lead: Lead | None, deed: Deed | None, at: int, move: HeroMoved) -> Lead | None:
    if lead is None or at - lead.moved_at >= WISH_MS or (deed and lead.found):
        return Lead((deed,), at, move) if deed else None
    if deed and deed.is_own:
        return Lead((deed, *lead.deeds), at, move)
    stops = (*lead.stops, Stop(move.origin, at - lead.moved_at, was_signalled=deed is not None))
    return Lead((deed, *lead.deeds) if deed else lead.deeds, at, move, stops, lead.found)


def reaction_times(recent: Sequence[Event[Change]], seat: int) -> list[int]:
    """How long a seat took to carry on with a hero, when it was busy with no other."""
    last: dict[Colour | int | None, int] = {}
    times = []
    for event in recent:
        for move in (change for change in event.changes if type(change) is HeroMoved):
            if event.seat == seat and last.get(move.hero, -1) >= last.get(seat, 0):
                times.append(event.at - last[move.hero])
            last[move.hero] = last[event.seat] = event.at
    return [ms for ms in times if ms < WISH_MS]


def read_leads(recent: Sequence[Event[Change]], people: Collection[int]) -> dict[Colour, Lead]:
    leads: dict[Colour, Lead] = {}
    asked: dict[int | None, tuple[int, int]] = {}  # when a seat was signalled, and by whom
    for event in recent:
        mover = None
        for change in event.changes:
            if type(change) is HeroMoved:
                mover = change.hero
                at, sender = asked.pop(event.seat, (-NUDGE_MS, 0))
                deed = None
                if event.seat is not None and event.seat in people:
                    deed = Deed(event.at, event.seat, change, is_own=True)
                elif event.at < at + NUDGE_MS:
                    deed = Deed(event.at, sender, change, is_own=False)
                if lead := _carried_on(leads.pop(mover, None), deed, event.at, change):
                    leads[mover] = lead
            elif type(change) is Signalled and change.sender in people:
                asked[change.seat] = (event.at, change.sender)
            elif type(change) is TilePlaced:
                for hero in [hero for hero, lead in leads.items() if lead.move.to == change.door]:
                    lead = leads.pop(hero)
                    if event.seat not in people and lead.deeds[0].move is not lead.move:
                        leads[hero] = lead._replace(found=(*lead.found, change.tile.id))
            elif type(change) is TilesReturned:
                leads.clear()
            elif type(change) is ItemTaken:
                leads.pop(change.hero, None)
            elif mover and type(change) in (SquareSpent, ClockSet):
                leads.pop(mover, None)
    return leads
