"""How many sockets one player, or one address with no account, has open on all workers."""

from collections import Counter
from typing import Final

from django.conf import settings
from django.utils import timezone

from lobbies.live import presence
from lobbies.live.bus import WORKER, bus
from lobbies.live.database_threads import background_db
from lobbies.models import SocketCount

SHARE_EVERY_S: Final = 1
# A class behind one address may watch together, each in several tabs.
ADDRESS_FACTOR: Final = 25


class Quota:
    """Exact in one worker. Others' counts are a second old, so a burst can briefly exceed it."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()
        self._unshared: set[str] = set()

    async def take(self, holder: str, *, is_address: bool) -> bool:
        """Counts a socket, and says whether it is allowed. `give_back` must follow either way."""
        self._count(holder, +1)
        here = self._open[holder]
        limit = settings.LIMITS["sockets"] * (ADDRESS_FACTOR if is_address else 1)
        if here > limit or not bus.is_shared:
            return bool(here <= limit)
        return bool(here + await background_db.run(_open_elsewhere, holder) <= limit)

    def give_back(self, holder: str) -> None:
        self._count(holder, -1)

    def _count(self, holder: str, change: int) -> None:
        self._open[holder] += change
        if not self._open[holder]:
            del self._open[holder]
        if bus.is_shared:
            self._unshared.add(holder)

    async def share(self) -> None:
        holders = set(self._unshared)
        if holders:
            counts = {holder: self._open[holder] for holder in holders}
            await background_db.run(_store, counts)
            self._unshared -= {each for each in holders if self._open[each] == counts[each]}


def _open_elsewhere(holder: str) -> int:
    alive = SocketCount.objects.filter(holder=holder, worker__until__gt=timezone.now())
    return sum(alive.exclude(worker=WORKER).values_list("count", flat=True))


def _store(counts: dict[str, int]) -> None:
    presence.renew(WORKER)
    SocketCount.objects.bulk_create(
        [SocketCount(holder=h, worker_id=WORKER, count=n) for h, n in counts.items()],
        update_conflicts=True,
        unique_fields=["holder", "worker"],
        update_fields=["count"],
    )
    SocketCount.objects.filter(worker=WORKER, holder__in=counts, count=0).delete()


quota = Quota()
