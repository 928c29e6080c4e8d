"""Magic Maze as the log and the rooms see it."""

from typing import Final

from games.rules.engine import Engine, Outcome, SeatOutcome, Status
from games.rules.magic_maze import play, talk, timing
from games.rules.magic_maze.changes import Change
from games.rules.magic_maze.deal import Setup, begin
from games.rules.magic_maze.state import State, apply
from games.rules.magic_maze.view import view


def outcome(state: State) -> Outcome:
    time_ms = max(0, state.now - state.starts_at)
    escape_ms = time_ms if state.status is Status.WON else None
    return Outcome(
        time_ms=time_ms,
        with_bots=bool(state.bots) or state.was_covered,
        seats=tuple(SeatOutcome(state.status, escape_ms, made) for made in state.actions_made),
    )


MAGIC_MAZE: Final[Engine[Setup, State, Change]] = Engine(
    setup_type=Setup,
    change_type=Change,
    begin=begin,
    decide=play.decide,
    apply=apply,
    tick=timing.tick,
    due=timing.due,
    refuse_chat=talk.refuse_chat,
    view=view,
    outcome=outcome,
)
