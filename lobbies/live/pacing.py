"""Tells a crowd that something has changed, a few at a time, since each will then fetch it."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Final

from lobbies.live.broadcasts import CHANGED
from lobbies.live.token_bucket import TokenBucket

Push = Callable[[str], None]

BURST: Final = 20


class Pacer:
    """Whoever still waits to hear of one change hears of the next with it."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._budget = TokenBucket(per_second, BURST)
        self._owed: dict[Push, None] = {}  # in order
        self._timer: asyncio.TimerHandle | None = None

    def tell(self, sockets: Iterable[Push]) -> None:
        self._owed |= dict.fromkeys(sockets)
        if not self._timer:
            self._tell_the_next()

    def forget(self, push: Push) -> None:
        self._owed.pop(push, None)

    def _tell_the_next(self) -> None:
        while self._owed and self._budget.spend():
            push = next(iter(self._owed))
            del self._owed[push]
            push(CHANGED.frame)
        later = asyncio.get_running_loop().call_later
        self._timer = later(1 / self._per_second, self._tell_the_next) if self._owed else None
