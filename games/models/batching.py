"""Cuts a long job into short transactions. SQLite has one writer, and moves wait for it."""

import time
from collections.abc import Iterator, Sequence
from typing import Final, TypeVar

from django.db import connection

T = TypeVar("T")

TURN_S: Final = 0.03
PAUSE_S: Final = 0.03  # a writer that has waited for a turn looks again within 25 ms
SMALLEST: Final = 2
LARGEST: Final = 500


def in_short_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Batches that take the caller about `TURN_S` each, with a pause for others between them."""
    done, size = 0, SMALLEST
    while done < len(items):
        began = time.monotonic()
        yield items[done : done + size]
        done += size
        fits = int(size * TURN_S / max(time.monotonic() - began, 1e-6))
        size = max(SMALLEST, min(fits, 2 * size, LARGEST))
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(PAUSE_S)
