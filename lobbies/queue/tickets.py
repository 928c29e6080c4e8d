"""Taking, keeping and giving up a ticket in the queue."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import Count, Min
from django.utils import timezone

from games import kinds
from games.accounts import limits
from games.kind_types import Kind
from games.models import Match, Player
from games.results import ratings
from lobbies.live import broadcasts
from lobbies.live.bus import bus
from lobbies.models import Departure, QueueTicket, QuickMatch, topics
from lobbies.protocol import InQueue
from lobbies.queue.grouping import WAIT_S
from lobbies.tables import leaving

KEPT_BY_ASKING: Final = timedelta(seconds=10)
KEPT_BY_A_SOCKET: Final = timedelta(seconds=2.5)
# A lapsed ticket is not seated or counted. For this long it can be had back, as after a restart.
RECOVERABLE: Final = timedelta(seconds=60)

FREE_WALKOUTS: Final = 2  # in the last hour. Each further one adds a wait.
WAIT_FOR_A_WALKOUT: Final = timedelta(seconds=30)

NOT_WAITING: Final = InQueue("none", None, None, 0, None)


def games() -> dict[str, Kind]:
    return kinds.where(lambda kind: kind.lobby and kind.lobby.quick_seats)


def enter(
    player: Player,
    kind: Kind,
    *,
    stays_after: QuickMatch | None = None,
    by_token: bool = False,
    difficulty: str = "normal",
) -> None:
    """Asking again keeps the ticket, or the seat. Asking for another game gives either up."""
    limits.spend("lobby_changes", player.pk)
    now = timezone.now()
    with transaction.atomic():
        # The locks make two taps take turns, and the matchmaker wait for both.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        old = QueueTicket.objects.select_for_update().filter(player=player).first()
        if old and old.is_current and (old.game, old.stays_after) == (kind.name, stays_after):
            keep([player.pk], KEPT_BY_ASKING)
            return
        mine = Match.objects.played_by(player)
        still_on = mine.filter(quick__isnull=False).exclude(departures__player=player)
        for match in still_on.exclude(game=kind.name):
            leaving.leave(match, player)
        QueueTicket(
            player=player,
            game=kind.name,
            since=max(now, _barred_until(player, now)),
            kept_until=now + KEPT_BY_ASKING,
            by_token=by_token,
            difficulty=difficulty,
            rating=ratings.of(player).points if kind.verdict.has_places and not stays_after else 0,
            stays_after=stays_after,
            match=still_on.first(),
        ).save()
        if stays_after:
            bus.publish_on_commit(topics.match(stays_after.pk), broadcasts.CHANGED)


def _barred_until(player: Player, now: datetime) -> datetime:
    recent = Departure.objects.filter(player=player, at__gt=now - timedelta(hours=1))
    moments = list(recent.filter(is_walkout=True).values_list("at", flat=True))
    return max(moments, default=now) + WAIT_FOR_A_WALKOUT * max(0, len(moments) - FREE_WALKOUTS)


def hurry(player: Player) -> None:
    QueueTicket.objects.filter(player=player).update(hurry=True)


def leave(player: Player) -> None:
    QueueTicket.objects.filter(player=player).delete()


def keep(player_ids: Collection[int], length: timedelta) -> None:
    # In a batch, one that is locked is being seated. Waiting for it could deadlock.
    free = QueueTicket.objects.select_for_update(skip_locked=len(player_ids) > 1)
    now = timezone.now()
    with transaction.atomic():
        kept = free.filter(player__in=player_ids, match=None, kept_until__gt=now - RECOVERABLE)
        QueueTicket.objects.filter(pk__in=kept).update(kept_until=now + length)


def forget_lapsed() -> None:
    QueueTicket.objects.filter(kept_until__lt=timezone.now() - RECOVERABLE).delete()


def standing(player: Player) -> InQueue:
    return standings([player.pk])[player.pk]


def standings(player_ids: Collection[int]) -> dict[int, InQueue]:
    now = timezone.now()
    pools = QueueTicket.objects.waiting().filter(since__lte=now).values_list("game", "stays_after")
    found = {(g, a): rest for g, a, *rest in pools.annotate(Count("pk"), Min("since"))}
    answers = dict.fromkeys(player_ids, NOT_WAITING)
    for ticket in QueueTicket.objects.filter(player__in=player_ids):
        count, first = found.get((ticket.game, ticket.stays_after_id), (0, ticket.since))
        if ticket.match_id:
            answers[ticket.pk] = InQueue("matched", ticket.game, ticket.match_id, count, None)
        if ticket.match_id or ticket.kept_until <= now:
            continue
        is_barred = ticket.since > now
        until = ticket.since if is_barred else first + timedelta(seconds=WAIT_S)
        left_ms = max(0, (until - now) // timedelta(milliseconds=1))
        status = "cooling_off" if is_barred else "waiting"
        answers[ticket.pk] = InQueue(status, ticket.game, None, count, left_ms)
    return answers
