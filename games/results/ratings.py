"""Rates quick races between people."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import accumulate, takewhile
from math import lcm
from statistics import fmean
from typing import Final, NamedTuple

from django.db.models import Count, Sum
from openskill.models import PlackettLuce

from games.matches import log
from games.models import Match, Player, Seat
from games.models.match import Unranked
from games.models.rating import PROVISIONAL_RACES, START_MU, START_SIGMA, Rating, RatingChange
from games.rules.engine import Status

# Luck in one race is `beta`. `tau` keeps an old rating able to move.
MODEL: Final = PlackettLuce(mu=START_MU, sigma=START_SIGMA, beta=150, tau=6)
MIN_SIGMA: Final = 20.0
LAST: Final = 10_000


class Skill(NamedTuple):
    mu: float = START_MU
    sigma: float = START_SIGMA


def after_race(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Racers who tie take turns at each of the places that they share, and get the mean.

    openskill's own ties divide the gain, which rates them below those behind them.
    Everybody at `LAST` gets their worst turn, so that none gains by another's leaving.
    """
    ties = [[i for i, each in enumerate(places) if each == place] for place in sorted(set(places))]
    turns = [
        _rate(skills, [tie[(i + turn) % len(tie)] for tie in ties for i in range(len(tie))])
        for turn in range(lcm(*map(len, ties)))
    ]
    return [
        min(own) if place == LAST else Skill(*map(fmean, zip(*own, strict=True)))
        for place, own in zip(places, zip(*turns, strict=True), strict=True)
    ]


def _rate(skills: Sequence[Skill], order: list[int]) -> list[Skill]:
    teams = [[MODEL.rating(*skill)] for skill in skills]
    rated = MODEL.rate(teams, ranks=[order.index(racer) for racer in range(len(skills))])
    return [Skill(each.mu, each.sigma) for (each,) in rated]


def of(player: Player) -> Rating:
    return Rating.objects.filter(player=player).first() or Rating(player=player)


def history(player: Player) -> list[tuple[datetime, int]]:
    """The rating after each race that counts, oldest first."""
    changes = RatingChange.objects.filter(player=player, is_void=False).order_by("pk")
    rows = list(changes.values_list("match__ended_at", "mu"))
    sums = accumulate(mu for _at, mu in rows)
    return [(at, round(START_MU + mu)) for (at, _mu), mu in zip(rows, sums, strict=True) if at]


def add_match(match: Match, seats: Sequence[Seat]) -> None:
    if not match.is_rated:
        return
    withdrawn = _left_in_the_countdown(match)
    racers = [seat for seat in seats if not seat.by_token and seat.index not in withdrawn]
    people = [(seat.player, seat) for seat in racers if seat.player]
    if len(people) < 2:
        return
    before = [Skill(rating.mu, rating.sigma) for rating in (of(player) for player, _ in people)]
    after = after_race(before, [_place(seat) for _player, seat in people])
    for (player, _seat), old, new in zip(people, before, after, strict=True):
        change = {"before": old.mu, "mu": new.mu - old.mu, "sigma": new.sigma - old.sigma}
        RatingChange.objects.create(player=player, match=match, is_void=match.is_void, **change)
        _add_up(player.pk)


def _left_in_the_countdown(match: Match) -> set[int]:
    """Those seats were never in the race."""
    countdown_ms = (match.starts_at - match.created_at) // timedelta(milliseconds=1)
    events = map(json.loads, log.tail(match.id, after=0))
    early = takewhile(lambda event: event["at"] < countdown_ms, events)
    return {event["seat"] for event in early if event["kind"] == "left"}


def _place(seat: Seat) -> int:
    """Leaving, asking for the way and scripting all come last, so that none is a way out."""
    is_foul = seat.fault or seat.unranked == Unranked.TOO_FAST
    return LAST if seat.status == Status.ABANDONED or is_foul else seat.place or LAST - 1


def revise(match: Match) -> None:
    """Takes a voided race's changes back, or gives a restored one's again."""
    if match.is_rated:
        for change in match.rating_changes.exclude(is_void=match.is_void):
            change.is_void = match.is_void
            change.save()
            _add_up(change.player_id)


def inherit(guest: Player, account: Player) -> None:
    """Changes that were worked out for one rating would be wrong on top of another."""
    if not RatingChange.objects.filter(player=account).exists():
        RatingChange.objects.filter(player=guest).update(player=account)
        _add_up(account.pk)


def _add_up(player_id: int) -> None:
    changes = RatingChange.objects.filter(player=player_id, is_void=False)
    total = changes.aggregate(m=Sum("mu", default=0), s=Sum("sigma", default=0), n=Count("pk"))
    sigma = min(START_SIGMA, max(MIN_SIGMA, START_SIGMA + total["s"]))
    Rating(
        player_id, START_MU + total["m"], sigma, total["n"], total["n"] < PROVISIONAL_RACES
    ).save()
