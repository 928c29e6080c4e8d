"""Runs the site under daphne or uvicorn, with the same limits on both.

Each also offers sockets two extensions: `WRITE_NOW`, so that an event is framed once for all who
get it, and `ROUND_TRIP`.
Import only the one that will run: daphne installs Twisted's reactor.
"""

import sys
from functools import lru_cache
from struct import pack
from typing import Final

from mazesite.serving import many_sockets

if sys.platform == "win32":  # here, since either server may make its loop as it is imported
    many_sockets.install()

# A socket that answers no ping is gone within 16 s, so a sleeping phone soon counts as away.
PING_INTERVAL_S: Final = 10
PING_TIMEOUT_S: Final = 6
WHOLE_TEXT_FRAME: Final = 0x81  # RFC 6455, section 5.2


@lru_cache(maxsize=1)
def on_the_wire(text: str) -> bytes:
    """Neither server compresses frames, so these bytes are the same for every socket."""
    data = text.encode()
    if len(data) < 126:
        return pack("!BB", WHOLE_TEXT_FRAME, len(data)) + data
    if len(data) < 65_536:
        return pack("!BBH", WHOLE_TEXT_FRAME, 126, len(data)) + data
    return pack("!BBQ", WHOLE_TEXT_FRAME, 127, len(data)) + data
