"""What happens in a Maze: steps, giving up, and the clock."""

from typing import Final

from msgspec.structs import replace

from games.rules import countdown
from games.rules.commands import Act, AskWay, CallOff, Command, Leave, Refusal, TakeSeat
from games.rules.engine import (
    DESERTED_AFTER_MS,
    TOO_LONG,
    Attendance,
    Ended,
    Ending,
    Event,
    Started,
    Status,
    refuse_unless_playing,
)
from games.rules.grid import is_direction, step
from games.rules.maze.layout import GOAL, WALL
from games.rules.maze.state import (
    Change,
    MazeDealt,
    RunnerStopped,
    SeatTaken,
    SentBack,
    State,
    Stepped,
    WayTold,
)
from games.rules.words import gettext_noop as _

MOST_LAG_MS: Final = 250  # for each maze


def decide(state: State, seat: int, command: Command, now: int) -> Event[Change] | Refusal:
    # Somebody who leaves during the countdown must not keep the others waiting for a minute.
    leaves_early = isinstance(command, Leave) and state.status is Status.COUNTDOWN
    if not leaves_early and (refusal := refuse_unless_playing(state)):
        return refusal
    if state.runners[seat].status.is_over:
        return Refusal("not_playing", _("Your run is over."))
    match command:
        case Act():
            return _step(state, seat, command, now)
        case Leave():
            return Event("left", now, seat, _stop(state, RunnerStopped(seat, Status.ABANDONED)))
        case _:
            return Refusal("not_your_action", _("There are no signals in the Maze."))


def decide_2(state: State, seat: int, command: Command, now: int) -> Event[Change] | Refusal:
    """Rules version 2 adds three commands, which hold in the countdown too."""
    if isinstance(command, CallOff) and not state.status.is_over:
        return _end_all(state, now, Ended(Status.LOST, Ending.CALLED_OFF))
    if not isinstance(command, AskWay | TakeSeat):
        return decide(state, seat, command, now)
    runner = state.runners[seat]
    if runner.status.is_over:
        return Refusal("not_playing", _("Your run is over."))
    if isinstance(command, AskWay):
        if runner.assisted:
            return Refusal("cooldown", _("This run is an assisted one already."))
        return Event("way_asked", now, seat, (WayTold(seat),))
    if state.status is not Status.COUNTDOWN or seat not in state.bots:
        return Refusal("not_playing", _("You can only replace a bot, before the race begins."))
    return Event("seat_taken", now, seat, (SeatTaken(seat),))


def _step(state: State, seat: int, act: Act, now: int) -> Event[Change] | Refusal:
    runner, layout = state.runners[seat], state.setup.layout
    if not is_direction(act.action):
        return Refusal("not_your_action", _("In the Maze you go north, south, east or west."))
    if state.started_at is None:
        return Refusal("not_playing", _("The start has not been shown yet."))
    if act.origin is not None and act.origin != runner.position:
        return Refusal("stale", _("You are no longer on that square."))
    to = step(runner.position, act.action)
    if act.to is not None and act.to != to:
        return Refusal("blocked", _("A step is one square."))
    if layout.cell(to) == WALL:
        return Refusal("blocked", _("A wall is in the way."))

    steps, time_ms = runner.steps + 1, now - state.started_at - runner.lag_ms
    changes: tuple[Change, ...] = (Stepped(seat, to, steps),)
    if steps > layout.step_limit:
        lost = RunnerStopped(seat, Status.LOST)
        changes += (SentBack(seat),) if state.mazes else _stop(state, lost)
    elif layout.cell(to) == GOAL and state.round < len(state.mazes):
        maze = state.mazes[state.round]
        changes += (MazeDealt(state.round + 1, time_ms, maze.layout.grid, maze.start, maze.par),)
    elif layout.cell(to) == GOAL:
        changes += _finish(state, seat, time_ms)
    return Event("moved", now, seat, changes)


def _finish(state: State, seat: int, time_ms: int) -> tuple[Change, ...]:
    """Places go by time, so a racer who is far away may pass one whose step arrived sooner."""
    passed = tuple(
        RunnerStopped(other, Status.WON, runner.time_ms, runner.place + 1)
        for other, runner in enumerate(state.runners)
        if runner.place and (runner.time_ms or 0) > time_ms
    )
    place = 1 + sum(runner.status is Status.WON for runner in state.runners) - len(passed)
    return passed + _stop(state, RunnerStopped(seat, Status.WON, time_ms, place))


def allow_for_lag(state: State, event: Event[Change], round_trip_ms: int) -> Event[Change]:
    """Notes the round trip on a maze's first step. It cannot be longer than that step took."""
    first = event.changes[0]
    if not isinstance(first, Stepped) or first.steps > 1 or state.revealed_at is None:
        return event
    lag_ms = min(round_trip_ms, MOST_LAG_MS, event.at - state.revealed_at)
    return replace(event, changes=(replace(first, lag_ms=lag_ms), *event.changes[1:]))


def _stop(state: State, stop: RunnerStopped) -> tuple[Change, ...]:
    """One runner stops, and the match ends with them if they were the last."""
    statuses = {
        stop.status if seat == stop.seat else runner.status
        for seat, runner in enumerate(state.runners)
    }
    if Status.PLAYING in statuses:
        return (stop,)
    if Status.WON in statuses:
        return (stop, Ended(Status.WON, Ending.GOAL))
    if Status.LOST in statuses:
        return (stop, Ended(Status.LOST, Ending.OUT_OF_STEPS))
    return (stop, Ended(Status.ABANDONED, Ending.LEFT))


def ends_at(state: State) -> int | None:
    return None if state.setup.clock_ms is None else state.starts_at + state.setup.clock_ms


def due(state: State) -> int | None:
    if state.status is Status.COUNTDOWN:
        return state.starts_at
    return None if state.status.is_over else ends_at(state)


def tick(state: State, now: int, attendance: Attendance) -> Event[Change] | None:
    if state.status.is_over:
        return None
    deserted_ms = attendance.deserted_ms(state)
    deadline = due(state)
    if deadline is not None:
        if now < deadline:
            return countdown.begin_early(state, now, attendance, state.starts_at, ends_at(state))
        at = max(deadline, state.now)
        if state.status is Status.COUNTDOWN:
            return Event("started", at, None, (Started(),))
        if deserted_ms is None:
            return _end_all(state, at, Ended(Status.LOST, Ending.OUT_OF_TIME))
        return _end_all(state, at, Ended(Status.ABANDONED, Ending.DESERTED))
    if deserted_ms is not None and deserted_ms >= DESERTED_AFTER_MS:
        return _end_all(state, now, Ended(Status.ABANDONED, Ending.DESERTED))
    if state.started_at is None and attendance.watched:
        # A solo run is timed from the first moment that anybody can see its start.
        return Event("started", now, None, (Started(),))
    return None


def cut_off(state: State, now: int) -> Event[Change]:
    return _end_all(state, now, TOO_LONG)


def _end_all(state: State, at: int, ended: Ended) -> Event[Change]:
    stops = [
        RunnerStopped(seat, ended.status)
        for seat, runner in enumerate(state.runners)
        if runner.status is Status.PLAYING
    ]
    if any(runner.status is Status.WON for runner in state.runners):
        ended = Ended(Status.WON, Ending.GOAL)
    return Event("ended", at, None, (*stops, ended))
