"""Everybody gets their whole countdown, if their page loads within the setup's `wait_ms`.

A match is dealt to start after all of that wait, and is brought forward when the last is there.
"""

from typing import Any, Final

from games.rules.engine import Attendance, Event, Fact, MatchState

WAIT_MS: Final = 5_000


class CountdownBegan(Fact, frozen=True, tag="countdown_began"):
    starts_at: int
    ends_at: int | None


def begin_early(
    state: MatchState, now: int, attendance: Attendance, starts_at: int, ends_at: int | None
) -> Event[Any] | None:
    spare_ms = starts_at - now - state.countdown_ms
    if spare_ms <= 0 or any(seat in attendance.away_ms for seat in state.people):
        return None
    change = CountdownBegan(starts_at - spare_ms, ends_at and ends_at - spare_ms)
    return Event("countdown_began", now, None, (change,))
