"""Counts and streaks, for each player and for the site."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from games import kinds
from games.models import (
    Match,
    PlayerTotals,
    Seat,
    SiteTotals,
)
from games.models.totals import Totals
from games.rules.engine import Status

TotalsT = TypeVar("TotalsT", bound=Totals)


def add_match(match: Match, seats: Sequence[Seat]) -> None:
    """Adds a finished match to the totals. The caller holds `endings.lock`."""
    if seats[0].ended_at is None:  # it does not count
        return
    site = SiteTotals.objects.filter(game=match.game).first() or SiteTotals(game=match.game)
    site.count(
        won=match.status == Status.WON,
        abandoned=match.status == Status.ABANDONED,
        steps=sum(seat.steps for seat in seats),
        time_ms=match.time_ms or 0,
    )
    site.save()
    people = {seat.player_id: seat for seat in seats if seat.player_id}
    held = {t.player_id: t for t in PlayerTotals.objects.filter(game=match.game, player__in=people)}
    for player_id, seat in people.items():
        totals = held.get(player_id) or PlayerTotals(game=match.game, player_id=player_id)
        totals.count(
            won=seat.is_win,
            abandoned=seat.status == Status.ABANDONED,
            steps=seat.steps,
            time_ms=seat.time_ms or match.time_ms or 0,
        )
        if match.day is None:  # `games.modes.daily` keeps a streak of days
            totals.extend_streak(won=seat.is_win, day=None)
        totals.save()


def by_game(totals: Iterable[TotalsT]) -> list[TotalsT]:
    return sorted(totals, key=lambda each: list(kinds.KINDS).index(each.game))


def overall(totals: Sequence[Totals]) -> SiteTotals:
    """The sum over games, in totals that are never saved."""
    names = ("played", "won", "abandoned", "steps", "time_ms")
    return SiteTotals(**{name: sum(getattr(each, name) for each in totals) for name in names})
