"""Each connection is an open file, and past the limit both servers drop new ones in silence."""

import errno
import logging
import os
import sys
from contextlib import suppress
from typing import Final

from lobbies.live.token_bucket import TokenBucket

logger = logging.getLogger(__name__)

WANTED: Final = (1_048_576, 65_536, 10_240)  # macOS refuses more than the last, whatever it says
_warnings = TokenBucket(per_second=1 / 60, burst=1)


def raise_limit() -> int | None:
    """Gives the new limit, or None on a system that has none. Workers inherit it."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
            return max(soft, limit)
    return soft


def warn_if_used_up() -> None:
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE) and _warnings.spend():
            logger.error("Out of open files, so new connections fail. Raise `ulimit -Hn`.")
