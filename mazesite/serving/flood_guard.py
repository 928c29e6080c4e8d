"""Stops a flood before the server has parsed it.

A consumer's own budget comes too late for that: one read can hold 40,000 frames, and pings and
fragments never reach a consumer at all.
"""

from collections.abc import Callable
from typing import Final

from django.conf import settings

from lobbies.live.token_bucket import TokenBucket

SLICE_BYTES: Final = 4096
HANG_UP_AFTER_S: Final = 1  # time for the close frame to arrive


class FloodGuard:
    __slots__ = ("_frames", "is_flooded")

    def __init__(self) -> None:
        # Far above the consumer's, which deals more kindly with a client that is merely hasty.
        rate = settings.SOCKET_MESSAGES_PER_SECOND
        self._frames = TokenBucket(50 + 2 * rate, 1000 + 10 * rate)
        self.is_flooded = False

    def count_frame(self) -> None:
        if not self._frames.spend():
            self.is_flooded = True

    def feed(
        self, data: bytes, parse: Callable[[bytes], None], cut_off: Callable[[], None]
    ) -> None:
        """`parse` must count each frame. `cut_off` is called once, and the rest is dropped."""
        for start in range(0, len(data), SLICE_BYTES):
            if self.is_flooded:
                return
            parse(data[start : start + SLICE_BYTES])
            if self.is_flooded:
                cut_off()
