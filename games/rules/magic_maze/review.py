"""What a replay says of a match: how near it was, where the time went, and who was waited for.

An `at_ms` is a place in the replay: it counts from the end of the countdown, pauses included.
A length of time leaves pauses out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise
from typing import Any, Final, Literal, NamedTuple

from games.rules.commands import Action, Colour
from games.rules.engine import Ending, Event
from games.rules.magic_maze import changes as c
from games.rules.magic_maze.awards import Award, awards
from games.rules.magic_maze.levels import cameras_watch_time_squares
from games.rules.magic_maze.nearness import Nearness, is_all_found, nearness
from games.rules.magic_maze.state import State, apply

STALLS_SHOWN: Final = 3
MIN_STALL_MS: Final = 2_000
LONG_STALL_MS: Final = 5_000  # more than anybody needs to think

PhaseName = Literal["exploring", "gathering", "escaping"]
Tip = Literal["hourglass", "camera", "nudge"]


class Pickup(NamedTuple):
    at_ms: int
    hero: Colour
    seat: int | None


class Stall(NamedTuple):
    at_ms: int
    length_ms: int
    seat: int | None  # who ended it; None if the match ended first


class Phase(NamedTuple):
    name: PhaseName
    at_ms: int
    length_ms: int


class Flip(NamedTuple):
    at_ms: int
    gained_ms: int  # below zero if it came too early


class Wait(NamedTuple):
    """How long the team stood still for one seat, and the longest such time."""

    seat: int
    total_ms: int
    at_ms: int
    length_ms: int
    action: Action | None  # that ended it; None if the match ended first


class Standstill(NamedTuple):
    """A long time in which nobody acted or talked."""

    at_ms: int
    length_ms: int
    action: Action | None  # that ended it; None if the match ended first
    person: int | None  # whose action that was; None for a bot's, who had waited for a lead


@dataclass(frozen=True)
class Review:
    items: list[Pickup]
    actions: list[dict[str, int]]  # for each seat, how often it used each action
    stalls: list[Stall]  # the longest first
    waits: list[Wait] = field(default_factory=list)  # the longest total first
    idle_ms: int = 0  # in stalls, talk aside
    talk_ms: int = 0
    # These need the first state.
    nearness: Nearness | None = None
    phases: list[Phase] = field(default_factory=list)
    flips: list[Flip] = field(default_factory=list)
    standstills: list[Standstill] = field(default_factory=list)  # the longest first
    tips: list[Tip] = field(default_factory=list)  # what would have helped, in a loss
    had_bots: bool = False

    @property
    def awards(self) -> list[Award]:
        taken = Counter(item.seat for item in self.items)
        return awards([did | {"items": taken[seat]} for seat, did in enumerate(self.actions)])


class _Gap(NamedTuple):
    """The time between two actions."""

    at_ms: int
    length_ms: int
    is_talk: bool
    seat: int | None  # who ended it, or in the last gap who had been signalled and did not
    action: Action | None


def review(
    entries: Sequence[Event[Any]], seats: int, starts_at: int, first: State | None = None
) -> Review:
    """`first` is the state before the first entry."""
    items = [
        Pickup(entry.at - starts_at, change.hero, entry.seat)
        for entry in entries
        for change in entry.changes
        if isinstance(change, c.ItemTaken)
    ]
    gaps = list(_gaps(entries, starts_at))
    actions: list[dict[str, int]] = [
        dict(Counter(gap.action for gap in gaps if gap.action and gap.seat == seat))
        for seat in range(seats)
    ]
    long = sorted((g for g in gaps if g.length_ms >= MIN_STALL_MS), key=lambda g: -g.length_ms)
    stalls = [Stall(g.at_ms, g.length_ms, g.seat if g.action else None) for g in long]
    idle = [gap for gap in long if not gap.is_talk]
    found = Review(
        items,
        actions,
        stalls[:STALLS_SHOWN],
        waits=sorted(_waits(idle, seats), key=lambda wait: -wait.total_ms),
        idle_ms=sum(gap.length_ms for gap in idle),
        talk_ms=sum(gap.length_ms for gap in gaps if gap.is_talk),
    )
    if first is None:
        return found
    states = list(accumulate(entries, apply, initial=first))
    near = nearness(states[-1], gaps[-1].at_ms)
    standstills = list(_standstills(idle, entries, states))
    return replace(
        found,
        nearness=near,
        phases=list(_phases(states)),
        flips=list(_flips(states)),
        standstills=standstills[:STALLS_SHOWN],
        tips=list(_tips(states[-1], near, standstills)),
        had_bots=bool(states[-1].bots),
    )


def _gaps(entries: Sequence[Event[Any]], starts_at: int) -> Iterator[_Gap]:
    since, is_talk, signalled = starts_at, False, None
    paused_ms = paused_before = 0
    for entry in entries:
        changes = {type(change): change for change in entry.changes}
        if c.Resumed in changes:
            paused_ms = changes[c.Resumed].paused_ms
        if c.Signalled in changes:
            signalled = changes[c.Signalled].seat
        if entry.seat is not None and entry.kind in c.ACTION_KINDS:
            action: Action = changes[c.HeroMoved].action if c.HeroMoved in changes else "explore"
            length = entry.at - since - (paused_ms - paused_before)
            yield _Gap(since - starts_at, length, is_talk, entry.seat, action)
            since, is_talk, paused_before = entry.at, c.TalkOpened in changes, paused_ms
            signalled = None if signalled == entry.seat else signalled
    end = max(since, entries[-1].at) if entries else since
    yield _Gap(
        since - starts_at, end - since - (paused_ms - paused_before), is_talk, signalled, None
    )


def _waits(longest_first: Sequence[_Gap], seats: int) -> Iterator[Wait]:
    for seat in range(seats):
        if gaps := [gap for gap in longest_first if gap.seat == seat]:
            total = sum(gap.length_ms for gap in gaps)
            yield Wait(seat, total, gaps[0].at_ms, gaps[0].length_ms, gaps[0].action)


def _standstills(
    idle: Sequence[_Gap], entries: Sequence[Event[Any]], states: Sequence[State]
) -> Iterator[Standstill]:
    for gap in (gap for gap in idle if gap.length_ms >= LONG_STALL_MS):
        since = gap.at_ms + states[-1].starts_at
        ends = (
            state
            for entry, state in zip(entries, states, strict=False)
            if entry.at > since and entry.kind in c.ACTION_KINDS
        )
        then = next(ends, None)
        is_person = then is not None and gap.seat not in then.bots | then.covered
        yield Standstill(gap.at_ms, gap.length_ms, gap.action, gap.seat if is_person else None)


def _tips(last: State, near: Nearness, standstills: Sequence[Standstill]) -> Iterator[Tip]:
    if last.ending is Ending.OUT_OF_TIME and near.hourglasses_left and last.doomed != ():
        yield "camera" if any(cameras_watch_time_squares(last)) else "hourglass"
    if standstills and last.seats > 1 and last.people_may_signal:
        yield "nudge"


def _phases(states: Sequence[State]) -> Iterator[Phase]:
    def at_ms(state: State) -> int:
        return max(0, state.now - state.starts_at)

    # Only a new board or the alarm can begin a phase.
    starts: dict[PhaseName, State] = {}
    for _key, same in groupby(states, lambda state: (id(state.board), state.alarm)):
        state = next(same)
        if state.alarm:
            starts.setdefault("escaping", state)
        elif is_all_found(state):
            starts.setdefault("gathering", state)
        elif not starts:
            starts["exploring"] = state
    for name, (start, end) in zip(starts, pairwise([*starts.values(), states[-1]]), strict=True):
        paused_ms = end.paused_ms - start.paused_ms
        yield Phase(name, at_ms(start), at_ms(end) - at_ms(start) - paused_ms)


def _flips(states: Sequence[State]) -> Iterator[Flip]:
    for before, after in pairwise(states):
        used = (before.board.squares[at].kind for at in after.spent - before.spent)
        if "time" in used and before.ends_at is not None and after.ends_at is not None:
            yield Flip(after.now - after.starts_at, after.ends_at - before.ends_at)
