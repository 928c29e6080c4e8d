"""A pause stops the clock and the gates. Match time runs on, so what is due later is put off."""

from collections.abc import Iterator
from typing import Final

from games.rules.commands import Refusal
from games.rules.engine import TOO_LONG, Ended, Ending, Event, Status
from games.rules.magic_maze.changes import (
    Change,
    ClockSet,
    HoldChanged,
    Paused,
    PawnMoved,
    Resumed,
    VoteChanged,
)
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _

# Of all a match's pauses together, so that none can hold it open for ever.
MAX_PAUSE_MS: Final = 30 * 60_000
USED_UP: Final = Refusal("blocked", _("This match has been paused for as long as it can be."))


def pause(state: State) -> Iterator[Change]:
    """Closes any vote, and pauses unless the match is paused."""
    if state.vote:
        yield VoteChanged(None)
    if state.pawn:
        yield PawnMoved(None)
    if state.paused_at is None:
        yield Paused()


def resume(state: State, now: int) -> Iterator[Change]:
    """Closes any vote, and ends any pause."""
    if state.vote:
        yield VoteChanged(None)
    if state.held:
        yield HoldChanged(False)
    if state.paused_at is not None:
        length = now - state.paused_at
        yield Resumed(state.paused_ms + length)
        if state.ends_at is not None:
            yield ClockSet(state.ends_at + length)


def hold(state: State, on: bool, now: int) -> Event[Change] | Refusal:
    """A hold in the countdown becomes a pause when play starts."""
    if on == state.held:
        return Refusal("stale", _("The match is paused.") if on else _("The match is not paused."))
    if not on:
        return Event("resumed", now, None, tuple(resume(state, now)))
    if state.paused_ms >= MAX_PAUSE_MS:
        return USED_UP
    changes = pause(state) if state.status is Status.PLAYING else ()
    return Event("paused", now, None, (*changes, HoldChanged(True)))


def call_off(state: State, now: int) -> Event[Change]:
    return Event("ended", now, None, (*resume(state, now), Ended(Status.LOST, Ending.CALLED_OFF)))


def cut_off(state: State, now: int) -> Event[Change]:
    return Event("ended", now, None, (*resume(state, now), TOO_LONG))


def runs_out_at(state: State) -> int | None:
    return None if state.paused_at is None else state.paused_at + MAX_PAUSE_MS - state.paused_ms
