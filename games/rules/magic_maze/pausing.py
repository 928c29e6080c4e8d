"""A pause stops the clock and the gates. Match time runs on, so what is due later is put off."""

from typing import Final

from games.rules.magic_maze.changes import Change, ClockSet, Paused, PawnMoved, Resumed
from games.rules.magic_maze.state import State

# Of all a match's pauses together, so that none can hold it open for ever.
MAX_PAUSE_MS: Final = 30 * 60_000


def pause(state: State) -> tuple[Change, ...]:
    return (PawnMoved(None), Paused()) if state.pawn else (Paused(),)


def resume(state: State, now: int) -> tuple[Change, ...]:
    """Nothing, unless the match is paused."""
    if state.paused_at is None:
        return ()
    length = now - state.paused_at
    resumed = Resumed(state.paused_ms + length)
    return (resumed,) if state.ends_at is None else (resumed, ClockSet(state.ends_at + length))


def runs_out_at(state: State) -> int | None:
    return None if state.paused_at is None else state.paused_at + MAX_PAUSE_MS - state.paused_ms
