"""Who is connected, across all workers. A crash leaves no ghosts, because leases run out."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models import plain
from lobbies.models import Lobby, Presence

LEASE: Final = timedelta(seconds=12)
RENEW_EVERY_S: Final = 2
ROWS_AT_ONCE: Final = 500
STARTED_AT: Final = timezone.now()


def renew(worker: str) -> None:
    plain.fetch(
        "INSERT INTO lobbies_worker (id, until) VALUES (%s, %s) "
        "ON CONFLICT (id) DO UPDATE SET until = excluded.until",
        [worker, timezone.now() + LEASE],
    )


def update(worker: str, connected: Mapping[tuple[str, int], bool]) -> None:
    """Notes who has come or gone, keyed by place and player id."""
    renew(worker)
    now = timezone.now()
    rows = [(*key, worker, None if is_here else now) for key, is_here in sorted(connected.items())]
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        plain.fetch(
            "INSERT INTO lobbies_presence (place, player_id, worker_id, left_at) "
            f"VALUES {plain.placeholders(len(some), 4)} "
            "ON CONFLICT (place, player_id, worker_id) DO UPDATE SET left_at = excluded.left_at",
            [value for row in some for value in row],
        )


def last_seen(places: Collection[str]) -> dict[int, datetime]:
    """For each player who has been at one of these places. In the future while they still are."""
    visits = Presence.objects.filter(place__in=places).with_until().order_by("until")
    return dict(visits.values_list("player", "until"))


def present(places: Collection[str], *, besides_worker: str = "") -> dict[str, set[int]]:
    """The ids of the players at each place. A place with nobody gives an empty set."""
    visits = Presence.objects.filter(place__in=places).current().exclude(worker=besides_worker)
    found = defaultdict(set)
    for place, player_id in visits.values_list("place", "player"):
        found[place].add(player_id)
    return found


def adopt_cut_off(worker: str, places: Collection[str], *, is_only_worker: bool) -> set[str]:
    """The places at which somebody was until the worker that had their socket stopped.

    Nobody can come back while the site is down, so from here on they count as having left now.
    """
    sql = f"SELECT place FROM lobbies_presence WHERE place IN {plain.among(places)}"
    if not plain.fetch(f"{sql} AND worker_id <> %s LIMIT 1", [*places, worker]):
        return set()  # as usual, so the slow query is spared
    overdue = timezone.now() - timedelta(seconds=2 * RENEW_EVERY_S + 1)
    last_renewal = max(overdue, STARTED_AT) if is_only_worker else overdue
    stopped = Presence.objects.filter(place__in=places, worker__until__lt=last_renewal + LEASE)
    # A worker that is shut down notes its sockets' departure with its last breath. One that lives
    # on renews its lease a whole period later.
    last_breath = F("worker__until") - LEASE - timedelta(seconds=0.9 * RENEW_EVERY_S)
    cut_off = stopped.filter(Q(left_at=None) | Q(left_at__gte=last_breath)).exclude(worker=worker)
    visits = list(cut_off.values_list("pk", "place", "player"))
    if visits:
        with transaction.atomic():
            Presence.objects.filter(pk__in=[pk for pk, _place, _player in visits]).delete()
            update(worker, {(place, player_id): False for _pk, place, player_id in visits})
    return {place for _pk, place, _player in visits}


def in_lobby(lobby: Lobby) -> set[int]:
    return set().union(*present(lobby.all_places).values())
