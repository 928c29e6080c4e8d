"""The Maze as the log and the rooms see it."""

from dataclasses import replace
from typing import Any, Final

from msgspec import structs

from games.rules.engine import AnyEngine, Engine, Outcome, SeatOutcome
from games.rules.maze import play
from games.rules.maze.layout import distances
from games.rules.maze.state import (
    Change,
    FirstChange,
    Setup,
    Sprint,
    State,
    apply,
    begin,
    begin_sprint,
)


def view(state: State, seat: int | None, now: int) -> dict[str, Any]:
    """`position` and `steps` are the seat's own; a spectator gets the first runner's."""
    setup, runner = state.setup, state.runners[seat or 0]
    return {
        "status": state.status,
        "ending": state.ending,
        "now": now,
        "countdown_ms": state.countdown_ms,
        "starts_at": state.starts_at if state.started_at is None else state.started_at,
        "ends_at": play.ends_at(state),
        "grid": setup.layout.grid,
        "step_limit": setup.layout.step_limit,
        "start": setup.start,
        "par": setup.par,
        "position": runner.position,
        "steps": runner.steps,
        "runners": state.runners,
    }


def sprint_view(state: State, seat: int | None, now: int) -> dict[str, Any]:
    more = {"round": state.round, "rounds": len(state.mazes), "splits": state.splits}
    return view(state, seat, now) | more


def outcome(state: State) -> Outcome:
    return Outcome(
        time_ms=0 if state.started_at is None else state.now - state.started_at,
        with_bots=bool(state.bots),
        seats=tuple(
            SeatOutcome(
                status=runner.status,
                time_ms=runner.time_ms,
                steps=state.earlier_steps + runner.steps,
                place=runner.place,
                unranked="assisted" if runner.assisted else "",
            )
            for runner in state.runners
        ),
    )


def outcome_2(state: State) -> Outcome:
    """Racers who did not finish follow the others, the nearest first. Equals share a place."""
    if state.seats == 1:
        return outcome(state)
    far = distances(state.setup.layout)
    left = sorted(far[runner.position] for runner in state.runners if runner.place is None)
    first_free = state.seats - len(left) + 1
    placed = tuple(
        structs.replace(each, place=each.place or first_free + left.index(far[each.position]))
        for each in state.runners
    )
    return outcome(structs.replace(state, runners=placed))


def outcome_3(state: State) -> Outcome:
    """With the effort of each runner's steps, which their time is held against."""
    result = outcome_2(state)
    seats = tuple(
        structs.replace(seat, effort_ms=state.earlier_effort_ms + runner.effort_ms)
        for seat, runner in zip(result.seats, state.runners, strict=True)
    )
    lag_ms = state.runners[0].lag_ms if state.seats == 1 else 0
    return structs.replace(result, time_ms=result.time_ms - lag_ms, seats=seats)


MAZE: Final[Engine[Setup, State, Change]] = Engine(
    setup_type=Setup,
    change_type=FirstChange,
    begin=begin,
    decide=play.decide,
    apply=apply,
    tick=play.tick,
    due=play.due,
    refuse_chat=lambda _state, _text: None,
    view=view,
    outcome=outcome,
    cut_off=play.cut_off,
    par=lambda setup: setup.par,
)
MAZE_2: Final[AnyEngine] = replace(
    MAZE, change_type=Change, decide=play.decide_2, outcome=outcome_2
)
SPRINT: Final = replace(MAZE_2, setup_type=Sprint, begin=begin_sprint, view=sprint_view)
MAZE_3: Final = replace(MAZE_2, allow_for_lag=play.allow_for_lag, outcome=outcome_3)
SPRINT_2: Final = replace(SPRINT, allow_for_lag=play.allow_for_lag, outcome=outcome_3)
