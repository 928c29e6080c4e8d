"""Seats those who wait. Every worker runs it, and each table is one transaction."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Final
from zlib import crc32

from django.db import connection, transaction
from django.utils import timezone

from games.accounts import social
from games.accounts.limits import LimitReachedError
from games.accounts.names import look_alike
from games.matches import dealing
from games.models import Match, Player
from games.models.content import built_in_design
from games.traits import Kind
from lobbies import leaving, places, presence
from lobbies.models import QueuePlace, QuickMatch
from lobbies.queue import idlers, line
from lobbies.queue.tables import FILLED_UP_TO, Waiter, next_table

OPEN_FOR: Final = timedelta(seconds=60)
CONSIDERED: Final = 64  # of the longest waits
TABLES_AT_ONCE: Final = 25


def seat_everybody() -> bool:
    """Says whether there may be more to do at once."""
    waiting = QueuePlace.objects.waiting().values_list("game", "stays_after").distinct()
    tables = 0
    for game, after in list(waiting):
        while tables < TABLES_AT_ONCE and seat_next(line.games()[game], after):
            tables += 1
    return tables == TABLES_AT_ONCE


@transaction.atomic
def seat_next(kind: Kind, stays_after: str | None = None) -> bool:
    """Starts one table, or gives one bot's seat away. False if neither is due."""
    if not _take_turn(kind):
        return False
    pool = QueuePlace.objects.waiting().filter(game=kind.name, stays_after=stays_after)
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


def _take_turn(kind: Kind) -> bool:
    """Two workers would split a table between them. SQLite's writers take turns anyway."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [crc32(kind.name.encode())])
        return bool(cursor.fetchone()[0])


def _next_table(waiting: Sequence[QueuePlace], seats: int) -> list[QueuePlace]:
    now, by_player = timezone.now(), {place.pk: place for place in waiting}
    waiters = [Waiter(p.pk, (now - p.since).total_seconds(), p.rating, p.hurry) for p in waiting]
    table = next_table(waiters, seats, _who_gets_along([place.player for place in waiting]))
    return [by_player[waiter.player] for waiter in table or ()]


def _who_gets_along(players: Sequence[Player]) -> Callable[[int, int], bool]:
    """Neither has blocked the other, and their names can be told apart."""
    names = {player.pk: player.name for player in players}
    blocked = social.blocked_pairs(names)
    return lambda a, b: frozenset((a, b)) not in blocked and not look_alike(names[a], names[b])


def _still_at_the_table(after: QuickMatch, staying: Sequence[QueuePlace]) -> int:
    place = places.match(after.pk)
    people = {player.pk for player in leaving.people_of(after.match)}
    return len(people & presence.present([place])[place] | {each.pk for each in staying})


def _start(kind: Kind, table: Sequence[QueuePlace], after: QuickMatch | None) -> None:
    lineup: list[Player | None] = [place.player for place in table]
    lineup += [None] * (FILLED_UP_TO - len(lineup))
    design = built_in_design(kind)
    played = QuickMatch.objects.filter(table=after.table).count() if after else 0
    try:
        match = dealing.start(
            kind,
            lineup,
            design.current if design else None,
            options={"fresh": True, "rotation": played},
            is_public=True,
            is_rated=kind.verdict.has_places,
            difficulty=table[0].difficulty if len(table) == 1 else "normal",
        )
    except LimitReachedError as limit:  # the first player's, who must not hold up the rest
        table[0].since = timezone.now() + timedelta(seconds=limit.wait_s)
        table[0].save()
        return
    QuickMatch.objects.create(
        match=match,
        table=after.table if after else match.id,
        check_at=match.starts_at + idlers.SHORT_PATIENCE,
    )
    _note_seated(table, match)


def _take_over(kind: Kind, waiting: Sequence[QueuePlace], after: QuickMatch | None) -> bool:
    now = timezone.now()
    young = Match.objects.running().filter(
        game=kind.name, is_public=True, quick__isnull=False, created_at__gt=now - OPEN_FOR
    )
    if after:
        young = young.filter(quick__table=after.table)
    if not kind.verdict.is_shared:  # nobody could catch up with rivals
        young = young.filter(starts_at__gt=now)
    for match in young.filter(seats__is_bot=True).distinct().order_by("created_at"):
        place = _first_welcome(match, waiting)
        if place and leaving.take_over(match, place.player):
            QuickMatch.objects.filter(pk=match.pk).update(check_at=now + idlers.SHORT_PATIENCE)
            _note_seated([place], match)
            return True
    return False


def _first_welcome(match: Match, waiting: Sequence[QueuePlace]) -> QueuePlace | None:
    people, now = leaving.people_of(match), timezone.now()
    seen = presence.last_seen([places.match(match.id)])
    if all(seen.get(player.pk, now) < now for player in people):
        return None  # they have all gone
    had_a_seat = set(match.seats.values_list("player", flat=True))
    get_along = _who_gets_along([*people, *(place.player for place in waiting)])
    newcomers = (place for place in waiting if place.pk not in had_a_seat)
    return next((p for p in newcomers if all(get_along(p.pk, each.pk) for each in people)), None)


def _note_seated(table: Sequence[QueuePlace], match: Match) -> None:
    now, seated = timezone.now(), QueuePlace.objects.filter(pk__in=[place.pk for place in table])
    seated.update(match=match, since=now, kept_until=now)
    if programs := [place.pk for place in table if place.by_token]:
        match.seats.filter(player__in=programs).update(by_token=True)
