"""Seats those who wait. Every worker runs it, and each table is one transaction."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Final
from zlib import crc32

from django.db import connection, transaction
from django.utils import timezone

from games.accounts import limits, relationships
from games.accounts.names import look_alike
from games.kind_types import Kind
from games.models import Match, Player
from games.models.design import built_in_design
from lobbies.live import presence
from lobbies.models import QueueTicket, QuickMatch, topics
from lobbies.queue import idlers, tickets
from lobbies.queue.grouping import FILLED_UP_TO, Waiter, next_table
from lobbies.tables import leaving, starting
from lobbies.tables.people import attendance, still_in

OPEN_FOR: Final = timedelta(seconds=60)
CONSIDERED: Final = 64  # of the longest waits
TABLES_AT_ONCE: Final = 25


def seat_everybody() -> bool:
    """Says whether there may be more to do at once."""
    waiting = QueueTicket.objects.waiting().values_list("game", "stays_after").distinct()
    tables = 0
    for game, after in list(waiting):
        while tables < TABLES_AT_ONCE and seat_next(tickets.games()[game], after):
            tables += 1
    return tables == TABLES_AT_ONCE


@transaction.atomic
def seat_next(kind: Kind, stays_after: str | None = None) -> bool:
    """Starts one table, or gives one bot's seat away. False if neither is due."""
    if not _try_lock(kind):
        return False
    pool = QueueTicket.objects.waiting().filter(game=kind.name, stays_after=stays_after)
    ready = pool.filter(since__lte=timezone.now()).order_by("since").select_related("player")
    waiting = list(ready.select_for_update(of=["self"])[:CONSIDERED])
    if not waiting:
        return False
    assert kind.lobby
    after = waiting[0].stays_after
    seats = _still_at_the_table(after, waiting) if after else kind.lobby.quick_seats
    table = _next_table(waiting, seats)
    # Strangers who can fill a table do. Fewer go where there is company, as do late stayers.
    if (after or len(table) < seats) and _take_over(kind, waiting, after):
        return True
    if table:
        _start(kind, table, after)
    return bool(table)


def _try_lock(kind: Kind) -> bool:
    """Two workers would split a table between them. SQLite's writers take turns anyway."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [crc32(kind.name.encode())])
        return bool(cursor.fetchone()[0])


def _next_table(waiting: Sequence[QueueTicket], seats: int) -> list[QueueTicket]:
    now, by_player = timezone.now(), {ticket.pk: ticket for ticket in waiting}
    waiters = [Waiter(p.pk, (now - p.since).total_seconds(), p.rating, p.hurry) for p in waiting]
    table = next_table(waiters, seats, _who_gets_along([ticket.player for ticket in waiting]))
    return [by_player[waiter.player] for waiter in table or ()]


def _who_gets_along(players: Sequence[Player]) -> Callable[[int, int], bool]:
    """Neither has blocked the other, and their names can be told apart."""
    names = {player.pk: player.name for player in players}
    blocked = relationships.blocked_pairs(names)
    return lambda a, b: frozenset((a, b)) not in blocked and not look_alike(names[a], names[b])


def _still_at_the_table(after: QuickMatch, staying: Sequence[QueueTicket]) -> int:
    is_here = attendance([topics.match(after.pk)])
    stayed = {player.pk for player in still_in(after.match) if is_here.get(player.pk)}
    return len(stayed | {each.pk for each in staying})


def _start(kind: Kind, table: Sequence[QueueTicket], after: QuickMatch | None) -> None:
    is_fresh = kind.design and kind.design.can_be_fresh
    settings = starting.Settings(
        kind,
        design=None if is_fresh else built_in_design(kind),
        difficulty=table[0].difficulty if len(table) == 1 else "normal",
        is_public=True,
        is_rated=kind.verdict.has_places,
    )
    try:
        limits.spend("matches", table[0].pk)
    except limits.LimitReachedError as limit:  # the first player's, who must not hold up the rest
        table[0].since = timezone.now() + timedelta(seconds=limit.wait_s)
        table[0].save()
        return
    match = starting.start(
        settings,
        [ticket.player for ticket in table],
        at_least=FILLED_UP_TO,
        programs=[ticket.pk for ticket in table if ticket.by_token],
        played=QuickMatch.objects.filter(series=after.series).count() if after else 0,
    )
    QuickMatch.objects.create(
        match=match,
        series=after.series if after else match.id,
        check_at=match.starts_at + idlers.SHORT_PATIENCE,
    )
    _note_seated(table, match)


def _take_over(kind: Kind, waiting: Sequence[QueueTicket], after: QuickMatch | None) -> bool:
    now = timezone.now()
    young = Match.objects.running().filter(
        game=kind.name, is_public=True, quick__isnull=False, created_at__gt=now - OPEN_FOR
    )
    if after:
        young = young.filter(quick__series=after.series)
    if not kind.verdict.is_shared:  # nobody could catch up with rivals
        young = young.filter(starts_at__gt=now)
    for match in young.filter(seats__is_bot=True).distinct().order_by("created_at"):
        ticket = _first_welcome(match, waiting)
        if ticket and leaving.take_over(match, ticket.player, by_token=ticket.by_token):
            QuickMatch.objects.filter(pk=match.pk).update(check_at=now + idlers.SHORT_PATIENCE)
            _note_seated([ticket], match)
            return True
    return False


def _first_welcome(match: Match, waiting: Sequence[QueueTicket]) -> QueueTicket | None:
    people, now = still_in(match), timezone.now()
    seen = presence.last_seen([topics.match(match.id)])
    if all(seen.get(player.pk, now) < now for player in people):
        return None  # they have all gone
    had_a_seat = set(match.seats.values_list("player", flat=True))
    had_a_seat |= set(match.departures.values_list("player", flat=True))
    get_along = _who_gets_along([*people, *(ticket.player for ticket in waiting)])
    newcomers = (ticket for ticket in waiting if ticket.pk not in had_a_seat)
    return next((p for p in newcomers if all(get_along(p.pk, each.pk) for each in people)), None)


def _note_seated(table: Sequence[QueueTicket], match: Match) -> None:
    now, seated = timezone.now(), QueueTicket.objects.filter(pk__in=[ticket.pk for ticket in table])
    seated.update(match=match, since=now, kept_until=now)
