"""Giving up, pausing and resuming, which everybody who is there must agree to.

A vote cannot be used to talk: it names no seat, hero or square, one is open at a time, a ballot
cannot be changed, and after one that failed the whole table waits.
"""

from typing import Final

from games.rules.commands import Motion, Refusal, Vote
from games.rules.engine import Attendance, Ended, Ending, Event, Status
from games.rules.magic_maze import pausing
from games.rules.magic_maze.changes import Change, Poll, VoteChanged
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _

LAPSES_AFTER_MS: Final = 15_000
WAIT_AFTER_FAILURE_MS: Final = 20_000
ABSENT_AFTER_MS: Final = 5_000  # longer than a reload takes


def vote(state: State, seat: int, ballot: Vote, now: int) -> Event[Change] | Refusal:
    if seat in state.bots:
        return Refusal("not_your_action", _("Bots do not vote."))
    if state.vote is None and (refusal := _refuse_proposal(state, ballot, now)):
        return refusal
    poll = state.vote or Poll(ballot.motion, (), now + LAPSES_AFTER_MS)
    if poll.motion != ballot.motion:
        return Refusal("cooldown", _("Another vote is open."))
    if seat in poll.agreed:
        return Refusal("stale", _("You have voted already."))
    if not ballot.agree:
        return Event("voted", now, seat, (_failed(now),))
    poll = Poll(poll.motion, (*poll.agreed, seat), poll.until)
    if _waiting_for(state, poll):
        return Event("voted", now, seat, (VoteChanged(poll),))
    return carry(state, poll.motion, now, seat)


def carry(state: State, motion: Motion, now: int, seat: int | None = None) -> Event[Change]:
    if motion == "pause":
        return Event("paused", now, seat, tuple(pausing.pause(state)))
    changes = tuple(pausing.resume(state, now))
    if motion == "resume":
        return Event("resumed", now, seat, changes)
    return Event("ended", now, seat, (*changes, Ended(Status.LOST, Ending.GAVE_UP)))


def lapse(state: State, poll: Poll, now: int) -> Event[Change]:
    """Somebody who has put their phone down must not keep the others in a pause."""
    if poll.motion == "resume":
        return carry(state, poll.motion, now)
    return Event("vote_lapsed", now, None, (_failed(now),))


def carry_without_the_absent(
    state: State, poll: Poll, now: int, attendance: Attendance
) -> Event[Change] | None:
    absent = {seat for seat, ms in attendance.away_ms.items() if ms >= ABSENT_AFTER_MS}
    if _waiting_for(state, poll) - absent or state.bots.issuperset(poll.agreed):
        return None
    return carry(state, poll.motion, now)


def _refuse_proposal(state: State, ballot: Vote, now: int) -> Refusal | None:
    if not ballot.agree:
        return Refusal("stale", _("No vote is open."))
    if state.held and ballot.motion == "resume":
        return Refusal("not_your_action", _("The host has paused the match."))
    if state.paused_at is not None:
        return Refusal("stale", _("The match is paused.")) if ballot.motion == "pause" else None
    if ballot.motion == "resume":
        return Refusal("stale", _("The match is not paused."))
    if ballot.motion == "pause" and state.paused_ms >= pausing.MAX_PAUSE_MS:
        return pausing.USED_UP
    if now < state.next_vote_at:
        return Refusal("cooldown", _("A vote has just failed. Wait a moment before the next."))
    return None


def _waiting_for(state: State, poll: Poll) -> set[int]:
    return set(state.people).difference(state.covered, poll.agreed)


def _failed(now: int) -> VoteChanged:
    return VoteChanged(None, now + WAIT_AFTER_FAILURE_MS)
