"""How often a published design is played, and the best times on a player's design."""

from collections.abc import Sequence
from typing import Any, Final

from django.db import transaction
from django.db.models import Count, F, Q
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from games.accounts import notices
from games.designs import gallery
from games.matches.endings import lock, match_ended
from games.models import BestTime, Exhibit, Match, MazeLayout, Player, Seat, TileSet
from games.models.design import DesignVersion
from games.results.entering import match_judged
from games.results.verdicts import is_fair
from games.rules.engine import Status

TIMES_SHOWN: Final = 10


@receiver(match_ended)
def count(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    """Each person in a match is one play."""
    people = [seat for seat in seats if seat.ended_at and not seat.is_bot]
    if people and match.design:
        wins = sum(seat.status == Status.WON for seat in people)
        exhibit = Exhibit.objects.filter(**{match.design.column: match.design.design_id})
        exhibit.update(plays=F("plays") + len(people), wins=F("wins") + wins)


def exhibit_earlier_designs() -> None:
    """Those that were published before the site had a gallery."""
    for model in (MazeLayout, TileSet):
        for design in model.objects.filter(exhibit=None).exclude(versions=None):
            on_it = {f"match__{design.column}__design": design}
            seats = Seat.objects.filter(ended_at__isnull=False, is_bot=False, **on_it)
            counts = seats.aggregate(plays=Count("pk"), wins=Count("pk", filter=Q(status="won")))
            Exhibit.objects.filter(pk=gallery.exhibit_of(design).pk).update(**counts)


def best_times(exhibit: Exhibit, version: DesignVersion) -> list[BestTime]:
    times = exhibit.times.filter(version=version.board_id, player__is_active=True)
    return list(times.select_related("player", "seat").order_by("time_ms", "seat_id")[:TIMES_SHOWN])


@receiver(match_judged)
def enter_times(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    """The site's own designs have leaderboards instead."""
    if not (match.is_on_a_players_design and match.design):
        return
    for seat in seats:
        if seat.player is None:
            continue
        if _is_timed(match, seat, seats):
            if _offer(match.design, seat, seat.player):
                _tell_maker(match.design.design, seat.player)
        elif BestTime.objects.filter(seat=seat).delete()[0]:
            _fall_back(match.design, seat.player)


def _is_timed(match: Match, seat: Seat, seats: Sequence[Seat]) -> bool:
    return seat.status == Status.WON and seat.time_ms is not None and is_fair(match, seat, seats)


def _offer(version: DesignVersion, seat: Seat, player: Player) -> bool:
    """Keeps the win if it is the player's best. Gives whether it is their first."""
    won = {"seat": seat, "time_ms": seat.time_ms}
    best, is_first = player.best_times.get_or_create(
        exhibit=version.design.exhibit, version=version.board_id, defaults=won
    )
    player.best_times.filter(pk=best.pk, time_ms__gt=seat.time_ms).update(**won)
    return is_first


def _fall_back(version: DesignVersion, player: Player) -> None:
    """On the player's next best, once their best is void."""
    alike = version.design.versions.filter(Q(pk=version.board_id) | Q(same_as=version.board_id))
    wins = player.seats.filter(status=Status.WON, **{f"match__{version.column}__in": alike})
    for seat in wins.order_by("time_ms").select_related("match"):
        if _is_timed(seat.match, seat, list(seat.match.seats.all())):
            _offer(version, seat, player)
            return


def _tell_maker(design: MazeLayout | TileSet, winner: Player) -> None:
    if design.owner and design.owner != winner:
        text, link = gettext_noop("%(name)s beat “%(title)s”!"), design.get_absolute_url()
        notices.tell_of_rival(design.owner, winner, text, link, title=design.title)


@transaction.atomic
def inherit(guest: Player, account: Player) -> None:
    lock()
    for best in guest.best_times.all():
        own = account.best_times.filter(exhibit=best.exhibit_id, version=best.version)
        own.filter(time_ms__gt=best.time_ms).delete()
        if not own.exists():
            best.player = account
            best.save(update_fields=["player"])
