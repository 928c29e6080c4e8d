"""Announces the ends of matches in batches, ahead of whatever waits to read their results."""

from collections.abc import Callable
from typing import Any

from games.matches import endings
from lobbies.live.batches import Batches


def _announce_then(readings: list[Callable[[], Any]]) -> list[Any]:
    endings.announce()
    return [read() for read in readings]


# One line for all, so that no two threads race to announce the same match.
after_announcing = Batches(_announce_then, size=endings.BATCH)
