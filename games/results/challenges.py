"""A challenge is a finished run that others race as a ghost: who wins, and who has tried."""

from collections.abc import Sequence
from math import inf
from typing import Any, Final, NamedTuple

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_noop

from games.accounts import notices
from games.matches.endings import match_ended
from games.models import Match, Seat
from games.models.match import SeatQuerySet

MOST_TRIES_READ: Final = 500


def clean_time(seat: Seat) -> int | None:
    """The time of a run that reached the goal unaided. No other run wins anything."""
    return None if seat.fault or seat.match.is_void else seat.time_ms


class Duel(NamedTuple):
    runner: Seat
    ghost: Seat

    @property
    def winner(self) -> Seat | None:
        runner, ghost = (clean_time(seat) or inf for seat in self)
        return None if runner == ghost else self.runner if runner < ghost else self.ghost

    @property
    def loser(self) -> Seat | None:
        return self.winner and (self.ghost if self.winner == self.runner else self.runner)

    @property
    def margin_ms(self) -> int | None:
        """None unless both have a clean time."""
        runner, ghost = map(clean_time, self)
        return None if runner is None or ghost is None else abs(runner - ghost)


class Tries(NamedTuple):
    """What one player has done with a challenge."""

    best: Duel
    number: int


def ghost_of(match: Match) -> Seat | None:
    if match.ghost_id is None:
        return None
    return _seats().filter(match=match.ghost_id).first()


def duel_of(seat: Seat) -> Duel | None:
    ghost = ghost_of(seat.match)
    return Duel(seat, ghost) if ghost else None


def tries(ghost: Seat) -> list[Tries]:
    """By other players, the fastest first."""
    by_player: dict[int | None, list[Seat]] = {}
    latest = _answers(ghost).filter(player__is_active=True)[:MOST_TRIES_READ]
    for seat in sorted(latest, key=lambda seat: clean_time(seat) or inf):
        if seat.player_id != ghost.player_id:
            by_player.setdefault(seat.player_id, []).append(seat)
    return [Tries(Duel(seats[0], ghost), len(seats)) for seats in by_player.values()]


@receiver(match_ended)
def tell_challenger(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    """Of each player's first try, and of their first win."""
    seat = seats[0]
    ghost = ghost_of(match) if seat.ended_at and not match.is_void else None
    if not (ghost and ghost.player and seat.player) or seat.player == ghost.player:
        return
    earlier = _answers(ghost).filter(player=seat.player, ended_at__lt=seat.ended_at)
    has_won = Duel(seat, ghost).winner == seat
    if has_won and not any(Duel(each, ghost).winner == each for each in earlier):
        text = gettext_noop("%(name)s beat your challenge!")
    elif not earlier.exists():
        text = gettext_noop("%(name)s tried your challenge and did not beat you.")
    else:
        return
    link = reverse("challenge", args=[ghost.match_id])
    notices.tell_of_rival(ghost.player, seat.player, text, link)


def _answers(ghost: Seat) -> SeatQuerySet:
    return _seats().history().filter(match__ghost=ghost.match_id, match__is_void=False)


def _seats() -> SeatQuerySet:
    return Seat.objects.select_related("match", "player").defer("match__setup")
