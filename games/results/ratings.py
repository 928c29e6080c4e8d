"""Rates quick races between people."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import accumulate, takewhile
from math import lcm
from statistics import fmean
from typing import Any, Final, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Sum
from django.db.models.signals import post_save
from django.dispatch import receiver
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
# So that nobody farms points, an opponent counts this often in this time. All guests are one.
MOST_MEETINGS: Final = 5
MEETINGS_COUNT_FOR: Final = timedelta(days=7)
ANY_GUEST: Final = 0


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
    changes = RatingChange.objects.filter(player=player, is_void=False)
    rows = list(changes.order_by("match__ended_at", "pk").values_list("match__ended_at", "mu"))
    sums = accumulate(mu for _at, mu in rows)
    return [(at, round(START_MU + mu)) for (at, _mu), mu in zip(rows, sums, strict=True) if at]


def add_match(match: Match, seats: Sequence[Seat]) -> None:
    """Each racer is rated against those who still count for them. A held run has no part yet."""
    if not match.is_rated:
        return
    withdrawn = _left_in_the_countdown(match)
    racers = [seat for seat in seats if not seat.by_token and seat.index not in withdrawn]
    people = [(seat.player, seat) for seat in racers if seat.player]
    places = {player: _place(seat) for player, seat in people if seat.unranked != Unranked.HELD}
    if len(places) < 2:
        return
    before = {player: _skill(of(player)) for player in places}
    meetings = _recent_meetings(match, list(places))

    @cache
    def after(*table: Player) -> dict[Player, Skill]:
        skills = after_race([before[each] for each in table], [places[each] for each in table])
        return dict(zip(table, skills, strict=True))

    for player, old in before.items():
        met = meetings[player.pk]
        table = [each for each in places if each == player or met[_key(each)] < MOST_MEETINGS]
        if len(table) < 2:
            continue
        new = after(*table)[player]
        change = {"before": old.mu, "mu": new.mu - old.mu, "sigma": new.sigma - old.sigma}
        RatingChange.objects.create(player=player, match=match, is_void=match.is_void, **change)
        _add_up(player.pk)


def rate_again(match: Match) -> None:
    """For a race in which a run is held no longer."""
    rated = list(match.rating_changes.values_list("player", flat=True))
    match.rating_changes.all().delete()
    for player_id in rated:
        _add_up(player_id)
    add_match(match, list(match.seats.all()))


def _skill(rating: Rating) -> Skill:
    return Skill(rating.mu, rating.sigma)


def _key(opponent: Player) -> int:
    return ANY_GUEST if opponent.is_guest else opponent.pk


def _recent_meetings(match: Match, players: Sequence[Player]) -> dict[int, Counter[int]]:
    """In how many rated races each has met whom. Whoever is deleted since counts as a guest."""
    assert match.ended_at
    lately = (match.ended_at - MEETINGS_COUNT_FOR, match.ended_at)
    own = Seat.objects.filter(player__in=players, ended_at__range=lately)
    rated = own.filter(match__rating_changes__player=F("player"), match__seats__is_bot=False)
    columns = ("player", "match", "match__seats__player", "match__seats__player__is_guest")
    met = {
        (player, race, other if is_guest is False else ANY_GUEST)
        for player, race, other, is_guest in rated.values_list(*columns)
        if other != player
    }
    meetings: dict[int, Counter[int]] = defaultdict(Counter)
    for player, _race, opponent in met:
        meetings[player][opponent] += 1
    return meetings


def _left_in_the_countdown(match: Match) -> set[int]:
    """Those seats were never in the race."""
    events = map(json.loads, log.tail(match.id, after=0))
    early = takewhile(lambda event: event["kind"] != "started", events)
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
    Rating.objects.filter(player=player_id).relist()


@receiver(post_save, sender=Player)
def follow_account(
    instance: Player, created: bool, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    """After a sign-up or a ban. It waits for the commit, or the locks could cross."""
    if not created and (update_fields is None or {"is_guest", "is_active"} & {*update_fields}):
        transaction.on_commit(Rating.objects.filter(player=instance).relist)
