"""A seat passes from a person to a bot, or from a bot to a person."""

from typing import Final

from games.rules.commands import Refusal
from games.rules.engine import Ended, Ending, Event, Status
from games.rules.magic_maze import pausing
from games.rules.magic_maze.changes import Change, CoverChanged, SeatLeft, SeatTaken
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _

HANDOVER_MS: Final = 3_000  # for a newcomer to see their actions


def leave(state: State, seat: int, now: int) -> Event[Change] | Refusal:
    if state.people == [seat]:
        ended = Ended(Status.ABANDONED, Ending.LEFT)
        return Event("left", now, seat, (*pausing.resume(state, now), ended))
    if not state.rules.bots_replace_leavers:
        return Refusal("not_your_action", _("Only a lone player can end the match."))
    if seat in state.bots:
        return Refusal("stale", _("A bot has taken over from you."))
    return Event("left", now, seat, (SeatLeft(seat),))


def take(state: State, seat: int, now: int) -> Event[Change] | Refusal:
    """A seat that somebody left stays theirs in the results, so it cannot be taken."""
    if seat not in state.bots - state.left:
        return Refusal("stale", _("Somebody is already playing there."))
    covered = CoverChanged(tuple(sorted(state.covered | {seat})))
    return Event("seat_taken", now, seat, (SeatTaken(seat, now + HANDOVER_MS), covered))
