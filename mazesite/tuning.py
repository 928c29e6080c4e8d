"""Keeps the interpreter's own pauses short, since each one holds up every match."""

import asyncio
import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

YOUNG_EVERY_S: Final = 0.05
MIN_ENDED_CONNECTIONS: Final = 300


def hurry_start_and_exit() -> None:
    """Looking for garbage among loaded modules would take a third of a short command's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def favour_the_event_loop() -> None:
    """Call once the application is loaded."""
    gc.collect()
    gc.freeze()  # modules never become garbage


class Collector:
    """Python collects when more objects were made than freed, which suits a server badly.

    Moves free as much as they make, so young objects pile up into one long pause. And old garbage
    comes from connections that have ended, however few objects are being made just then.
    """

    def __init__(self) -> None:
        self._open = 0
        self._ended = 0
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def connection(self) -> Iterator[None]:
        self._open += 1
        self._timer = self._timer or self._later()
        try:
            yield
        finally:
            self._open -= 1
            self._ended += 1

    def _later(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(YOUNG_EVERY_S, self._collect)

    def _collect(self) -> None:
        # A full collection's cost grows with what is open, so the wait for one does too.
        if self._ended >= MIN_ENDED_CONNECTIONS + self._open:
            self._ended = 0
            gc.collect()
        else:
            gc.collect(1)
        self._timer = self._later() if self._open else None


collector = Collector()
