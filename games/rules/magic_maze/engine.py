"""Magic Maze as the log and the rooms see it."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from games.rules.engine import Engine, Outcome, SeatOutcome, Status
from games.rules.magic_maze import pausing, play, talk, timing
from games.rules.magic_maze.catalogue import RULESETS
from games.rules.magic_maze.changes import Change
from games.rules.magic_maze.deal import Setup, begin
from games.rules.magic_maze.hands import worth
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.state import State, apply
from games.rules.magic_maze.view import legal, view


def outcome(state: State) -> Outcome:
    time_ms = max(0, state.now - state.starts_at - state.paused_ms)
    escape_ms = time_ms if state.status is Status.WON else None
    seats = tuple(
        SeatOutcome(Status.ABANDONED, None, made)
        if seat in state.left
        else SeatOutcome(state.status, escape_ms, made)
        for seat, made in enumerate(state.actions_made)
    )
    return Outcome(time_ms, bool(state.bots) or state.was_covered, seats, _why_unranked(state))


def _why_unranked(state: State) -> str:
    if state.rules.briefs:
        return "custom_rules"
    if state.is_repeat:
        return "seen"
    return "paused" if state.was_paused else ""


def engine_for(rulesets: Iterable[Ruleset]) -> Engine[Setup, State, Change]:
    """A stored start only names its ruleset, so each rules version has an engine of its own."""
    return Engine(
        setup_type=Setup,
        change_type=Change,
        begin=partial(begin, rulesets={(each.name, each.level): each for each in rulesets}),
        decide=play.decide,
        apply=apply,
        tick=timing.tick,
        due=timing.due,
        refuse_chat=talk.refuse_chat,
        refuse_pointing=talk.refuse_pointing,
        aimable=legal,
        view=view,
        outcome=outcome,
        cut_off=pausing.cut_off,
        variations=lambda setup: setup.options,
        is_held=lambda state: state.held,
        seat_worth=lambda state, seat: worth(state.hands[seat]),
    )


MAGIC_MAZE: Final = engine_for(RULESETS.values())  # with today's rules
