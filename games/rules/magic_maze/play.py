"""Decides a player's command: is it theirs, is it legal, and what follows from it."""

from games.rules.commands import (
    Act,
    CallOff,
    Command,
    Hold,
    Leave,
    Refusal,
    ReturnPawn,
    Signal,
    TakeSeat,
    TurnCard,
    Vote,
)
from games.rules.engine import Event, Status, refuse_unless_playing
from games.rules.magic_maze import (
    cards,
    exploring,
    gates,
    movement,
    pausing,
    seating,
    signals,
    talk,
    votes,
)
from games.rules.magic_maze.arrival import arrive
from games.rules.magic_maze.changes import (
    Change,
    HeroMoved,
    PawnMoved,
    Restriction,
    RestrictionsChanged,
    TalkClosed,
)
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _


def decide(state: State, seat: int, command: Command, now: int) -> Event[Change] | Refusal:
    if refusal := _refuse_at_this_time(state, command):
        return refusal
    match command:
        case Act():
            return _act(state, seat, command, now)
        case Signal():
            return signals.signal(state, seat, command.seat, now)
        case ReturnPawn():
            return signals.return_pawn(state, seat, now)
        case TurnCard():
            return cards.turn_card(state, seat, now)
        case Vote():
            return votes.vote(state, seat, command, now)
        case Leave():
            return seating.leave(state, seat, now)
        case TakeSeat():
            return seating.take(state, seat, now)
        case Hold():
            return pausing.hold(state, command.on, now)
        case CallOff():
            return pausing.call_off(state, now)
        case _:
            return Refusal("not_your_action", _("Magic Maze has no such command."))


def _refuse_at_this_time(state: State, command: Command) -> Refusal | None:
    if isinstance(command, Hold | CallOff) and not state.status.is_over:
        return None
    if state.paused_at is not None and not isinstance(command, Vote | Leave | TakeSeat):
        return Refusal("not_playing", _("The match is paused."))
    seats_may_change = state.status is Status.COUNTDOWN and state.rules.bots_replace_leavers
    if seats_may_change and isinstance(command, Leave | TakeSeat):
        return None
    return refuse_unless_playing(state)


def _act(state: State, seat: int, act: Act, now: int) -> Event[Change] | Refusal:
    hero, at = act.hero, act.origin
    if hero is None or at is None:
        return Refusal("malformed", _("An action needs `hero` and `from`."))
    if act.action not in state.hands[seat]:
        return Refusal("not_your_action", _("“%s” is not one of your actions."), act.action)
    if state.heroes[hero] is None:
        return Refusal("stale", _("The %s hero has left."), hero)
    if state.heroes[hero] != at:
        return Refusal("stale", _("Somebody moved the %s hero first."), hero)
    if talk.is_guarded(state, now):
        return Refusal("cooldown", _("You can talk now! Moving ends the talk."))

    draft = Draft(state, seat, act, now)
    if state.talk_since is not None:
        draft.add(TalkClosed())
    if state.pawn and state.pawn.seat == seat:
        draft.add(PawnMoved(None))
    if act.action == "explore":
        if refusal := exploring.refuse_exploring(state, hero, at, act.to or at):
            return refusal
        exploring.explore(draft, act.to or at)
    else:
        to = movement.destination(state, hero, at, act)
        if isinstance(to, Refusal):
            return to
        draft.add(HeroMoved(hero, act.action, at, to))
        arrive(draft, hero, to)
    if not draft.state.status.is_over:
        _follow_up(draft)
    return draft.finish()


def _follow_up(draft: Draft) -> None:
    rules = draft.state.rules
    if draft.state.board.gates:
        for lifted in gates.gates_to_lift(draft.state, draft.now):
            draft.add(lifted)
    for react in rules.reactions:
        react(draft)
        if draft.state.status.is_over:
            return
    restrictions = restrictions_of(draft.state) if rules.restrictions else ()
    if restrictions != draft.state.restrictions:
        draft.add(RestrictionsChanged(restrictions))


def restrictions_of(state: State) -> tuple[Restriction, ...]:
    return tuple(each for restrict in state.rules.restrictions for each in restrict(state))
