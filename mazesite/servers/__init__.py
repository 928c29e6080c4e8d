"""Runs the site under daphne or uvicorn, with the same limits on both.

Each also offers sockets the extension `outbox.WRITE_NOW`, so that an event is framed once for all
who get it. Import only the one that will run: daphne installs Twisted's reactor.
"""

from functools import lru_cache
from typing import Final

from websockets.frames import Frame, Opcode

# A socket that answers no ping is gone within 16 s, so a sleeping phone soon counts as away.
PING_INTERVAL_S: Final = 10
PING_TIMEOUT_S: Final = 6


@lru_cache(maxsize=1)
def on_the_wire(text: str) -> bytes:
    """Neither server compresses frames, so these bytes are the same for every socket."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
