"""Windows' `select` takes 512 sockets, about 70 phones' worth. One more would end the loop."""

import selectors
from collections.abc import Collection
from typing import Final

BATCH: Final = 500
GLANCE_S: Final = 0.002


class BatchedSelector(selectors.SelectSelector):
    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        """May find nothing before the time is up, and the event loop then asks again."""
        select = super()._select  # type: ignore[misc]
        to_read, to_write = list(readers), list(writers)
        starts = range(0, max(len(to_read), len(to_write)), BATCH)
        if len(starts) > 1 and (timeout is None or timeout > GLANCE_S):
            timeout = GLANCE_S  # a wait on one batch is deaf to the others
        readable: list[int] = []
        writable: list[int] = []
        for start in starts:
            batch = slice(start, start + BATCH)
            waits = start == starts[-1] and not (readable or writable)
            found = select(to_read[batch], to_write[batch], [], timeout if waits else 0)
            readable += found[0]
            writable += found[1]
        return readable, writable, []


def install() -> None:
    """For the event loops that are made from now on."""
    selectors.DefaultSelector = BatchedSelector  # type: ignore[misc, assignment]
