"""Who is connected, across all workers. A crash leaves no ghosts, because leases run out."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Final

from django.db.models import F, Q
from django.utils import timezone

from lobbies.models import Lobby, Presence, Worker

LEASE: Final = timedelta(seconds=12)
RENEW_EVERY_S: Final = 2
STARTED_AT: Final = timezone.now()


def renew(worker: str) -> None:
    lease = Worker(worker, until=timezone.now() + LEASE)
    Worker.objects.bulk_create(
        [lease], update_conflicts=True, unique_fields=["id"], update_fields=["until"]
    )


def update(worker: str, connected: Mapping[tuple[str, int], bool]) -> None:
    """Notes who has come or gone, keyed by place and player id."""
    renew(worker)
    now = timezone.now()
    rows = [
        Presence(place=place, player_id=player, worker_id=worker, left_at=None if is_here else now)
        for (place, player), is_here in sorted(connected.items())
    ]
    Presence.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["place", "player", "worker"],
        update_fields=["left_at"],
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


def adopt_cut_off(worker: str, place: str, *, is_only_worker: bool) -> bool:
    """Whether somebody was at a place until the worker that had their socket stopped.

    Nobody can come back while the site is down, so from here on they count as having left now.
    """
    overdue = timezone.now() - timedelta(seconds=2 * RENEW_EVERY_S + 1)
    last_renewal = max(overdue, STARTED_AT) if is_only_worker else overdue
    stopped = Presence.objects.filter(place=place, worker__until__lt=last_renewal + LEASE)
    # A worker that is shut down notes its sockets' departure with its last breath. One that lives
    # on renews its lease a whole period later.
    last_breath = F("worker__until") - LEASE - timedelta(seconds=0.9 * RENEW_EVERY_S)
    cut_off = stopped.filter(Q(left_at=None) | Q(left_at__gte=last_breath)).exclude(worker=worker)
    if player_ids := set(cut_off.values_list("player", flat=True)):
        cut_off.delete()
        update(worker, {(place, player_id): False for player_id in player_ids})
    return bool(player_ids)


def in_lobby(lobby: Lobby) -> set[int]:
    return set().union(*present(lobby.all_places).values())
