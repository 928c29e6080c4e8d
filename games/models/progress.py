"""Tells the operator how far a long job has come."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

T = TypeVar("T")

SAY_EVERY_S: Final = 5


class Progress:
    """It writes whole lines to stderr, which suit a log too. A short job says nothing."""

    def __init__(self, verbosity: int = 1) -> None:
        self._verbosity, self._said_at = verbosity, time.monotonic()

    def at(self, job: str, done: int, total: int) -> None:
        if self._verbosity and time.monotonic() - self._said_at >= SAY_EVERY_S:
            self._said_at = time.monotonic()
            print(f"{job}: {100 * done // max(done, total, 1)} %", file=sys.stderr, flush=True)

    def through(self, job: str, items: Iterable[T], total: int) -> Iterator[T]:
        for done, item in enumerate(items):
            self.at(job, done, total)
            yield item
