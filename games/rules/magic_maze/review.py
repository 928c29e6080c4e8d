"""What a replay says of a match: who took what, who acted, and where the team stood still."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Final, NamedTuple

from games.rules.commands import Colour
from games.rules.engine import Event
from games.rules.magic_maze import changes as c
from games.rules.magic_maze.state import State

STALLS_SHOWN: Final = 3
MIN_STALL_MS: Final = 2_000


class Pickup(NamedTuple):
    at_ms: int
    hero: Colour
    seat: int | None


class Stall(NamedTuple):
    at_ms: int
    length_ms: int
    seat: int | None  # who ended it; None if the match ended first


@dataclass(frozen=True)
class Review:
    """How a Magic Maze match went. Times count from the end of the countdown."""

    items: list[Pickup]
    actions: list[dict[str, int]]  # for each seat, how often it used each action
    stalls: list[Stall]  # the longest first


def review(
    entries: Sequence[Event[Any]], seats: int, starts_at: int, first: State | None = None
) -> Review:
    items = [
        Pickup(entry.at - starts_at, change.hero, entry.seat)
        for entry in entries
        for change in entry.changes
        if isinstance(change, c.ItemTaken)
    ]
    actions: list[dict[str, int]] = [{} for _ in range(seats)]
    moments: list[tuple[int, int | None]] = [(starts_at, None)]
    for entry in entries:
        if entry.seat is not None and entry.kind in c.ACTION_KINDS:
            moves = (change.action for change in entry.changes if isinstance(change, c.HeroMoved))
            action = next(moves, "explore")
            actions[entry.seat][action] = actions[entry.seat].get(action, 0) + 1
            moments.append((entry.at, entry.seat))
    moments += [(last.at, None) for last in entries[-1:]]
    pauses = (
        Stall(since - starts_at, until - since, seat)
        for (since, _), (until, seat) in pairwise(moments)
        if until - since >= MIN_STALL_MS
    )
    return Review(items, actions, sorted(pauses, key=lambda s: -s.length_ms)[:STALLS_SHOWN])
