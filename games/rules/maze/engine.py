"""The Maze as the log and the rooms see it."""

from typing import Any, Final

from games.rules.engine import Engine, Outcome, SeatOutcome
from games.rules.maze import play
from games.rules.maze.state import Change, Setup, State, apply, begin


def view(state: State, seat: int | None, now: int) -> dict[str, Any]:
    """`position` and `steps` are the seat's own; a spectator gets the first runner's."""
    setup, runner = state.setup, state.runners[seat or 0]
    return {
        "status": state.status,
        "ending": state.ending,
        "now": now,
        "starts_at": setup.countdown_ms if state.started_at is None else state.started_at,
        "ends_at": play.ends_at(state),
        "grid": setup.layout.grid,
        "step_limit": setup.layout.step_limit,
        "start": setup.start,
        "par": setup.par,
        "position": runner.position,
        "steps": runner.steps,
        "runners": state.runners,
    }


def outcome(state: State) -> Outcome:
    return Outcome(
        time_ms=0 if state.started_at is None else state.now - state.started_at,
        with_bots=bool(state.bots),
        seats=tuple(
            SeatOutcome(runner.status, runner.time_ms, runner.steps, runner.place)
            for runner in state.runners
        ),
    )


MAZE: Final[Engine[Setup, State, Change]] = Engine(
    setup_type=Setup,
    change_type=Change,
    begin=begin,
    decide=play.decide,
    apply=apply,
    tick=play.tick,
    due=play.due,
    refuse_chat=lambda _state, _text: None,
    view=view,
    outcome=outcome,
)
