"""Who is connected, across all workers. A crash leaves no ghosts, because leases run out."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone

from lobbies.models import Presence

LEASE: Final = timedelta(seconds=12)
RENEW_EVERY_S: Final = 4


def update(worker: str, connected: Mapping[tuple[str, int], bool]) -> None:
    """Takes or gives up leases, keyed by place and player id."""
    now = timezone.now()
    leases = [
        Presence(place=place, player_id=player, worker=worker, held=held, until=now + held * LEASE)
        for (place, player), held in sorted(connected.items())
    ]
    Presence.objects.bulk_create(
        leases,
        update_conflicts=True,
        unique_fields=["place", "player", "worker"],
        update_fields=["held", "until"],
    )


def renew(worker: str) -> None:
    Presence.objects.filter(worker=worker, held=True).update(until=timezone.now() + LEASE)


def last_seen(places: Collection[str]) -> dict[int, datetime]:
    """For each player who has been at one of these places. In the future while they still are."""
    leases = Presence.objects.filter(place__in=places).order_by("until")
    return dict(leases.values_list("player", "until"))


def present(places: Collection[str], *, besides_worker: str = "") -> dict[str, set[int]]:
    """The ids of the players at each place. A place with nobody gives an empty set."""
    leases = Presence.objects.filter(place__in=places, until__gt=timezone.now())
    found = defaultdict(set)
    for place, player_id in leases.exclude(worker=besides_worker).values_list("place", "player"):
        found[place].add(player_id)
    return found
