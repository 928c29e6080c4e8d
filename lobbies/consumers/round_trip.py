"""A socket's round trip, timed by pings. A browser answers those itself, unseen by the page."""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Final

ROUND_TRIP: Final = "mazesite.round_trip"  # an ASGI extension of our own, with a `meter`
PINGS: Final = 5
PAUSE_S: Final = 0.05  # so that one busy moment does not hold up them all


class RoundTripMeter:
    """Keeps the shortest, since whatever delays a ping only adds to it."""

    __slots__ = ("_awaited", "_pings", "_send_ping", "_sent_at", "ms")

    def __init__(self, send_ping: Callable[[bytes], None]) -> None:
        self._send_ping = send_ping
        self._awaited: bytes | None = None
        self._pings, self._sent_at = 0, 0.0
        self.ms = 0

    def measure(self) -> None:
        self._pings += 1
        self._awaited, self._sent_at = secrets.token_bytes(8), time.monotonic()
        self._send_ping(self._awaited)

    def hear_pong(self, payload: bytes) -> None:
        if payload != self._awaited:
            return
        self._awaited, ms = None, int((time.monotonic() - self._sent_at) * 1000)
        self.ms = ms if self._pings == 1 else min(self.ms, ms)
        if self._pings < PINGS:
            asyncio.get_event_loop().call_later(PAUSE_S, self.measure)
