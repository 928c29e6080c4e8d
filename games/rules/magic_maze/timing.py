"""What happens with no command: the start, time running out, and people coming and going."""

from typing import Final

from games.rules import countdown
from games.rules.engine import DESERTED_AFTER_MS, Attendance, Ended, Ending, Event, Started, Status
from games.rules.magic_maze import gates, pausing, votes
from games.rules.magic_maze.changes import Change, CoverChanged, Paused, PawnMoved
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.signals import PAWN_RETURNS_AFTER_MS
from games.rules.magic_maze.state import State

COVER_AFTER_MS: Final = 20_000


def due(state: State) -> int | None:
    if state.status is not Status.PLAYING:
        return None if state.status.is_over else state.starts_at
    if state.paused_at is not None:
        moments = [pausing.runs_out_at(state)]
    elif state.pawn or state.board.gates or state.vote:
        moments = [state.ends_at, *(gates.opens_at(state, g) for g in gates.shut_gates(state))]
    else:
        return state.ends_at
    if state.pawn:
        moments.append(state.pawn.since + PAWN_RETURNS_AFTER_MS)
    if state.vote:
        moments.append(state.vote.until)
    return min((moment for moment in moments if moment is not None), default=None)


def tick(state: State, now: int, attendance: Attendance) -> Event[Change] | None:
    moment = due(state)
    if moment is not None and moment <= now:
        return _on_the_clock(state, max(moment, state.now), attendance)
    if state.status is Status.COUNTDOWN:
        return countdown.begin_early(state, now, attendance, state.starts_at, state.ends_at)
    if state.status.is_over:
        return None
    if state.vote and (event := votes.carry_without_the_absent(state, state.vote, now, attendance)):
        return event
    return _on_absence(state, now, attendance) if attendance.away_ms or state.covered else None


def _on_the_clock(state: State, at: int, attendance: Attendance) -> Event[Change]:
    if state.status is Status.COUNTDOWN:
        if Dealer(state).is_dead_end():
            return Event("ended", at, None, (Ended(Status.LOST, Ending.DEAD_END),))
        return Event("started", at, None, (Started(), Paused()) if state.held else (Started(),))
    if state.vote and state.vote.until <= at:
        return votes.lapse(state, state.vote, at)
    if state.paused_at is not None:
        return votes.carry(state, "resume", at)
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
        if state.ends_at is None and state.paused_at is None and deserted_ms >= DESERTED_AFTER_MS:
            return Event("ended", now, None, (Ended(Status.ABANDONED, Ending.DESERTED),))
        return None
    covered = {
        seat for seat in state.covered if seat in away or now < state.handover_at.get(seat, 0)
    }
    if state.paused_at is None:
        covered |= {seat for seat, ms in away.items() if ms >= COVER_AFTER_MS}
    if covered != state.covered:
        return Event("cover_changed", now, None, (CoverChanged(tuple(sorted(covered))),))
    return None
