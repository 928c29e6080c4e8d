"""Who is connected, across all workers. A crash leaves no ghosts, because leases run out."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Final

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from lobbies.models import Presence, Worker

LEASE: Final = timedelta(seconds=12)
RENEW_EVERY_S: Final = 2
STARTED_AT: Final = timezone.now()


def renew(worker: str) -> None:
    lease = Worker(worker, timezone.now() + LEASE)
    Worker.objects.bulk_create(
        [lease], update_conflicts=True, unique_fields=["id"], update_fields=["until"]
    )


@transaction.atomic(savepoint=False)  # one sync, not two
def update(worker: str, connected: Mapping[tuple[str, int], bool]) -> None:
    """Notes who has come or gone, keyed by topic and player id."""
    renew(worker)
    now = timezone.now()
    visits = [
        Presence(topic=topic, player_id=player, worker_id=worker, left_at=None if is_here else now)
        for (topic, player), is_here in sorted(connected.items())
    ]
    Presence.objects.bulk_create(
        visits,
        update_conflicts=True,
        unique_fields=["topic", "player", "worker"],
        update_fields=["left_at"],
    )


def last_seen(topics: Collection[str]) -> dict[int, datetime]:
    """For each player who has been at one of these topics. In the future while they still are."""
    visits = Presence.objects.filter(topic__in=topics).with_until().order_by("until")
    return dict(visits.values_list("player", "until"))


def present(topics: Collection[str], *, besides_worker: str = "") -> dict[str, set[int]]:
    """The ids of the players at each topic. A topic with nobody gives an empty set."""
    visits = Presence.objects.filter(topic__in=topics).current().exclude(worker=besides_worker)
    found = defaultdict(set)
    for topic, player_id in visits.values_list("topic", "player"):
        found[topic].add(player_id)
    return found


def adopt_cut_off(worker: str, topics: Collection[str], *, is_only_worker: bool) -> set[str]:
    """The topics at which somebody was until the worker that had their socket stopped.

    Nobody can come back while the site is down, so from here on they count as having left now.
    """
    overdue = timezone.now() - timedelta(seconds=2 * RENEW_EVERY_S + 1)
    last_renewal = max(overdue, STARTED_AT) if is_only_worker else overdue
    stopped = Presence.objects.filter(topic__in=topics, worker__until__lt=last_renewal + LEASE)
    # A worker that is shut down notes its sockets' departure with its last breath. One that lives
    # on renews its lease a whole period later.
    last_breath = F("worker__until") - LEASE - timedelta(seconds=0.9 * RENEW_EVERY_S)
    cut_off = stopped.filter(Q(left_at=None) | Q(left_at__gte=last_breath)).exclude(worker=worker)
    visits = list(cut_off.values_list("pk", "topic", "player"))
    if visits:
        with transaction.atomic():
            Presence.objects.filter(pk__in=[pk for pk, _topic, _player in visits]).delete()
            update(worker, {(topic, player_id): False for _pk, topic, player_id in visits})
    return {topic for _pk, topic, _player in visits}


def connected(player_ids: Collection[int]) -> set[int]:
    """Those of these players who are at any topic."""
    visits = Presence.objects.filter(player__in=player_ids).current()
    return set(visits.values_list("player", flat=True))


def at(*topics: str) -> set[int]:
    """The ids of the players who are at any of these topics."""
    return set().union(*present(topics).values())
