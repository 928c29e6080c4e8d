"""Taking, keeping and giving up a ticket in the queue."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.utils import timezone

from games import kinds
from games.accounts import limits, relationships
from games.kind_types import Kind
from games.models import Match, Player
from games.results import ratings
from games.rules.engine import Status
from lobbies.live import broadcasts, presence
from lobbies.live.bus import bus
from lobbies.models import Departure, QueueTicket, QuickMatch, topics
from lobbies.protocol import InQueue
from lobbies.queue.grouping import WAIT_S
from lobbies.tables import leaving
from lobbies.tables.whereabouts import STRANGERS_LINGER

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
    """Also gives up a seat that came at that moment, and that they have not begun to play in."""
    with transaction.atomic():
        ticket = QueueTicket.objects.select_for_update().filter(player=player).first()
        if ticket is None:
            return
        ticket.delete()
    if (match := ticket.match) and not match.is_over:
        if player.pk not in presence.last_seen([topics.match(match.id)]):
            leaving.withdraw(match, player)
        elif match.current_status is Status.COUNTDOWN:
            leaving.leave(match, player)
    if ticket.stays_after_id:
        bus.publish_on_commit(topics.match(ticket.stays_after_id), broadcasts.CHANGED)


def staying_with(player: Player, quick: QuickMatch) -> list[Player]:
    """The others who want to play on at this table."""
    others = QueueTicket.objects.waiting().filter(stays_after=quick)
    others = others.exclude(player__in={player.pk, *relationships.cut_off_from(player.pk)})
    return [ticket.player for ticket in others.select_related("player")]


def keep(player_ids: Collection[int], length: timedelta) -> None:
    # In a batch, one that is locked is being seated. Waiting for it could deadlock.
    free = QueueTicket.objects.select_for_update(skip_locked=len(player_ids) > 1)
    now = timezone.now()
    with transaction.atomic():
        kept = free.filter(player__in=player_ids, match=None, kept_until__gt=now - RECOVERABLE)
        QueueTicket.objects.filter(pk__in=kept).update(kept_until=now + length)


def forget_lapsed() -> None:
    since = timezone.now() - RECOVERABLE
    lapsed = QueueTicket.objects.filter(kept_until__lt=since).exclude(match__status=Status.PLAYING)
    lapsed.exclude(match__ended_at__gt=timezone.now() - STRANGERS_LINGER).delete()


def standing(player: Player) -> InQueue:
    return standings([player.pk])[player.pk]


def standings(player_ids: Collection[int]) -> dict[int, InQueue]:
    now = timezone.now()
    pools: dict[tuple[str, str | None], dict[int, datetime]] = defaultdict(dict)
    waiting = QueueTicket.objects.waiting().filter(since__lte=now)
    for game, after, player_id, since in waiting.values_list("game", "stays_after", "pk", "since"):
        pools[game, after][player_id] = since
    kept_apart: dict[int, set[int]] = defaultdict(set)
    for pair in relationships.blocked_pairs([pk for pool in pools.values() for pk in pool]):
        for player_id in pair:
            kept_apart[player_id] |= pair - {player_id}
    answers = dict.fromkeys(player_ids, NOT_WAITING)
    for ticket in QueueTicket.objects.filter(player__in=player_ids):
        pool = pools[ticket.game, ticket.stays_after_id]
        if ticket.pk in kept_apart:
            pool = {pk: since for pk, since in pool.items() if pk not in kept_apart[ticket.pk]}
        count = len(pool)
        if ticket.match_id:
            answers[ticket.pk] = InQueue("matched", ticket.game, ticket.match_id, count, None)
        if ticket.match_id or ticket.kept_until <= now:
            continue
        is_barred, first = ticket.since > now, min(pool.values(), default=ticket.since)
        until = ticket.since if is_barred else first + timedelta(seconds=WAIT_S)
        left_ms = max(0, (until - now) // timedelta(milliseconds=1))
        status = "cooling_off" if is_barred else "waiting"
        answers[ticket.pk] = InQueue(status, ticket.game, None, count, left_ms)
    return answers
