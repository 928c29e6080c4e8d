"""How much one address may store in an hour, however many guests, requests and sockets it uses.

Bytes are added up in memory and reach the shared count in large amounts, so that few writes pay.
"""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Lock
from typing import Any, Final

from django.db import DatabaseError, connection

from games.accounts import limits

MEGABYTE: Final = 1_000_000
_WRITE: Final = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')
_COUNTS_OF_ATTEMPTS: Final = ("games_tally", "axes_")

_uncounted: Counter[str] = Counter()
_full_until: dict[str, float] = {}
_lock = Lock()


@dataclass
class Writes:
    """What was sent to the database. A statement's own text stands for its rows' overhead."""

    size: int = 0
    changed_something: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, *more: Any) -> Any:
        if found := _WRITE.match(sql):
            self.size += len(sql) + len(str(params).encode(errors="replace"))
            self.changed_something |= not found[1].startswith(_COUNTS_OF_ATTEMPTS)
        return execute(sql, params, *more)


@contextmanager
def watch_writes() -> Iterator[Writes]:
    with connection.execute_wrapper(writes := Writes()):
        yield writes


def charge(address: str, size: int) -> None:
    """Needs no database. `settle` must follow soon."""
    with _lock:
        _uncounted[address] += size


def wait_s(address: str) -> int:
    """Until the address may store more, or 0. Needs no database."""
    return max(0, int(_full_until.get(address, 0) - time.time()))


def settle() -> None:
    """Counts every whole megabyte that has been charged."""
    with _lock:
        due = {each: size // MEGABYTE for each, size in _uncounted.items() if size >= MEGABYTE}
        _uncounted.subtract({address: count * MEGABYTE for address, count in due.items()})
    for address, megabytes in due.items():
        try:
            with suppress(DatabaseError):  # then nothing is being stored either
                limits.spend("stored_mb", address, megabytes)
        except limits.LimitReachedError as error:
            _full_until[address] = time.time() + error.wait_s


def forget_old() -> None:
    """With what is short of a megabyte, or every address would be remembered for good."""
    settle()
    with _lock:
        _uncounted.clear()
        for address in [each for each in list(_full_until) if not wait_s(each)]:
            del _full_until[address]
