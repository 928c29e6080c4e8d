"""Counts and streaks, for each player and for the site."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.db import transaction

from games import kinds
from games.matches.endings import lock
from games.models import (
    Match,
    PlayerTotals,
    Seat,
    SiteTotals,
)
from games.models.match import ON_OWN_MAPS
from games.models.totals import Totals
from games.results import days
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
    days.add_match(match, seats)
    people = {seat.player_id: seat for seat in seats if seat.player_id and not match.is_void}
    stored = PlayerTotals.objects.filter(game=match.game, player__in=people)
    held = {each.player_id: each for each in stored}
    for player_id, seat in people.items():
        totals = held.get(player_id) or PlayerTotals(game=match.game, player_id=player_id)
        _count(totals, match, seat)
        totals.save()


def recount(player_id: int, game: str) -> None:
    """Works a player's totals out afresh, after their history has changed. Voids do not count."""
    _store(_worked_out(player_id, game))


def recount_aside(player_id: int, game: str) -> None:
    """The same, but it takes `endings.lock` itself, and reads the history before that."""
    stored = PlayerTotals.objects.filter(player=player_id, game=game).values_list("pk", "played")
    before, totals = stored.first(), _worked_out(player_id, game)
    with transaction.atomic():
        lock()
        # A match that has ended or been voided meanwhile has changed the stored row.
        _store(totals if stored.first() == before else _worked_out(player_id, game))


def _worked_out(player_id: int, game: str) -> PlayerTotals:
    totals = PlayerTotals(game=game, player_id=player_id)
    seats = Seat.objects.filter(player=player_id, game=game).history().reverse()
    counted = seats.filter(match__is_void=False, match__unannounced=None).select_related("match")
    for seat in counted.defer("match__setup").iterator():
        _count(totals, seat.match, seat)
    return totals


def _store(totals: PlayerTotals) -> None:
    PlayerTotals.objects.filter(player=totals.player_id, game=totals.game).delete()
    if totals.played:
        totals.save()


def _count(totals: PlayerTotals, match: Match, seat: Seat) -> None:
    totals.count(
        won=seat.is_win,
        abandoned=seat.status == Status.ABANDONED,
        steps=seat.steps,
        time_ms=seat.time_ms or match.time_ms or 0,
    )
    # Any solve of a daily extends its streak, ranked or not, but only one begun on its day.
    if not match.began_after_its_day and seat.unranked not in ON_OWN_MAPS:
        totals.extend_streak(won=seat.is_win, day=match.day)


def by_game(totals: Iterable[TotalsT]) -> list[TotalsT]:
    return sorted(totals, key=lambda each: list(kinds.KINDS).index(each.game))


def overall(totals: Sequence[Totals]) -> SiteTotals:
    """The sum over games, in totals that are never saved."""
    names = ("played", "won", "abandoned", "steps", "time_ms")
    return SiteTotals(**{name: sum(getattr(each, name) for each in totals) for name in names})
