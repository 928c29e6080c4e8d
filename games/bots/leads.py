"""What people have lately done with each hero, as anybody at the table could recall it."""

from collections.abc import Collection, Sequence
from math import dist
from typing import Final, NamedTuple

from games.rules.commands import Act, Colour
from games.rules.engine import Event
from games.rules.grid import OPPOSITE, is_direction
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

# For how long a signal asks for an answer.
NUDGE_MS: Final = 2_500


class Deed(NamedTuple):
    """A person's move, or one that a bot made because that person signalled."""

    at: int
    seat: int
    move: HeroMoved
    is_own: bool


class Lead(NamedTuple):
    deeds: tuple[Deed, ...]  # the latest first, back to when the hero last achieved something
    moved_at: int  # by anybody
    move: HeroMoved


def takes_back(act: Act, move: HeroMoved) -> bool:
    """Whether an action would bring a hero back to where a move found them, or past it."""
    if act.origin != move.to or act.to is None:
        return False
    if is_direction(move.action) and act.action == OPPOSITE[move.action]:
        return dist(move.to, act.to) >= dist(move.to, move.origin)
    return act.to == move.origin


def read_leads(recent: Sequence[Event[Change]], people: Collection[int]) -> dict[Colour, Lead]:
    leads: dict[Colour, Lead] = {}
    asked: dict[int | None, tuple[int, int]] = {}  # when a seat was signalled, and by whom
    for event in recent:
        mover = None
        for change in event.changes:
            if type(change) is HeroMoved:
                mover = change.hero
                deeds = leads[mover].deeds if mover in leads else ()
                at, sender = asked.pop(event.seat, (-NUDGE_MS, 0))
                if event.seat is not None and event.seat in people:
                    deeds = (Deed(event.at, event.seat, change, is_own=True), *deeds)
                elif event.at < at + NUDGE_MS:
                    deeds = (Deed(event.at, sender, change, is_own=False), *deeds)
                if deeds:
                    leads[mover] = Lead(deeds, event.at, change)
            elif type(change) is Signalled and change.sender in people:
                asked[change.seat] = (event.at, change.sender)
            elif type(change) is TilePlaced:
                leads = {h: lead for h, lead in leads.items() if lead.move.to != change.door}
            elif type(change) is TilesReturned:
                leads.clear()
            elif type(change) is ItemTaken:
                leads.pop(change.hero, None)
            elif mover and type(change) in (SquareSpent, ClockSet):
                leads.pop(mover, None)
    return leads
