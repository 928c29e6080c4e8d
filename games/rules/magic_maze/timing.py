"""What happens with no command: the start, time running out, and people coming and going."""

from typing import Final

from games.rules.engine import DESERTED_AFTER_MS, Attendance, Ended, Ending, Event, Started, Status
from games.rules.magic_maze import gates
from games.rules.magic_maze.changes import Change, CoverChanged, PawnMoved
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.signals import PAWN_RETURNS_AFTER_MS
from games.rules.magic_maze.state import State

COVER_AFTER_MS: Final = 20_000


def due(state: State) -> int | None:
    if state.status is not Status.PLAYING:
        return None if state.status.is_over else state.starts_at
    if not (state.pawn or state.board.gates):
        return state.ends_at
    moments = [gates.opens_at(state, gate) for gate in gates.shut_gates(state)]
    moments.append(state.ends_at)
    if state.pawn:
        moments.append(state.pawn.since + PAWN_RETURNS_AFTER_MS)
    return min((moment for moment in moments if moment is not None), default=None)


def tick(state: State, now: int, attendance: Attendance) -> Event[Change] | None:
    moment = due(state)
    if moment is not None and moment <= now:
        return _on_the_clock(state, max(moment, state.now), attendance)
    if state.status is Status.PLAYING and (attendance.away_ms or state.covered):
        return _on_absence(state, now, attendance)
    return None


def _on_the_clock(state: State, at: int, attendance: Attendance) -> Event[Change]:
    if state.status is Status.COUNTDOWN:
        if Dealer(state).is_dead_end():
            return Event("ended", at, None, (Ended(Status.LOST, Ending.DEAD_END),))
        return Event("started", at, None, (Started(),))
    if state.ends_at is not None and state.ends_at <= at:
        if attendance.deserted_ms(state) is None:
            return Event("ended", at, None, (Ended(Status.LOST, Ending.OUT_OF_TIME),))
        return Event("ended", at, None, (Ended(Status.ABANDONED, Ending.DESERTED),))
    if lifted := gates.gates_to_lift(state, at):
        return Event("gates_opened", at, None, tuple(lifted))
    return Event("pawn_returned", at, None, (PawnMoved(None),))


def _on_absence(state: State, now: int, attendance: Attendance) -> Event[Change] | None:
    away = {seat: ms for seat, ms in attendance.away_ms.items() if seat not in state.bots}
    if state.pawn and state.pawn.seat in away:
        return Event("pawn_returned", now, None, (PawnMoved(None),))
    if (deserted_ms := attendance.deserted_ms(state)) is not None:
        # Bots stand in to help those who stayed. They do not take over an empty table.
        if state.ends_at is None and deserted_ms >= DESERTED_AFTER_MS:
            return Event("ended", now, None, (Ended(Status.ABANDONED, Ending.DESERTED),))
        return None
    covered = {seat for seat, ms in away.items() if ms >= COVER_AFTER_MS or seat in state.covered}
    if covered != state.covered:
        return Event("cover_changed", now, None, (CoverChanged(tuple(sorted(covered))),))
    return None
