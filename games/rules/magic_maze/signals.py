"""The ping and the Do Something pawn: a nudge that carries no message."""

from typing import Final

from games.rules.commands import Refusal
from games.rules.engine import Event
from games.rules.magic_maze.changes import Change, Pawn, PawnMoved, Signalled
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _

COOLDOWN_MS: Final = {"ping": 2_000, "pawn": 3_000, "none": 0}
PAWN_RETURNS_AFTER_MS: Final = 10_000


def signal(state: State, sender: int, seat: int, now: int) -> Event[Change] | Refusal:
    kind = state.rules.signal
    if kind == "none" or sender not in state.signallers:
        return Refusal("not_your_action", _("You can't nudge in this match."))
    if seat == sender or not 0 <= seat < state.seats:
        return Refusal("malformed", _("Choose another player to nudge."))
    passes_on = state.rules.pawn_passes and state.pawn is not None and state.pawn.seat == sender
    if state.pawn and not passes_on:
        return Refusal("cooldown", _("Somebody still has the pawn."))
    last = state.signalled_at.get(sender)
    if last is not None and now < last + COOLDOWN_MS[kind] and not passes_on:
        return Refusal("cooldown", _("Wait a moment before you nudge again."))
    changes: tuple[Change, ...] = (Signalled(sender, seat),)
    if kind == "pawn":
        changes += (PawnMoved(Pawn(sender, seat, now)),)
    return Event("signalled", now, sender, changes)


def return_pawn(state: State, seat: int, now: int) -> Event[Change] | Refusal:
    if state.pawn is None or state.pawn.seat != seat:
        return Refusal("stale", _("The pawn is not in front of you."))
    return Event("pawn_returned", now, seat, (PawnMoved(None),))
