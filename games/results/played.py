"""Finished matches as one player had them, for profiles, the API and downloads alike.

They are plain rows, since models of seats and matches are slow to load by the page.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any, Final

from django.db.models import QuerySet

from games.models import Seat
from games.models.match import is_win, seat_name

BATCH: Final = 500
# In the order of `Played`'s fields.
COLUMNS: Final = (
    *("match", "index", "game", "level", "par", "with_bots", "ended_at"),
    *("status", "place", "time_ms", "steps", "unranked", "board", "score"),
)


@dataclass(slots=True)
class Played:
    match_id: str
    seat: int
    game: str
    level: int | None
    par: int | None
    with_bots: bool
    ended_at: datetime
    status: str
    place: int | None
    time_ms: int | None
    steps: int
    unranked: str
    board: str
    score: int | None
    players: list[str] = field(default_factory=list)  # by seat; set by `History`

    @property
    def is_win(self) -> bool:
        return is_win(self.status, self.place)

    @property
    def others(self) -> list[str]:
        return self.players[: self.seat] + self.players[self.seat + 1 :]


class History:
    """Seats as a sequence of `Played` that a paginator can slice."""

    def __init__(self, seats: QuerySet[Seat], known_length: int | None = None) -> None:
        self._seats = seats
        self._known_length = known_length

    def __len__(self) -> int:
        return self._seats.count() if self._known_length is None else self._known_length

    def __getitem__(self, span: slice) -> list[Played]:
        return _with_players(self._seats.values_list(*COLUMNS)[span])

    def __iter__(self) -> Iterator[Played]:
        found = self._seats.values_list(*COLUMNS).iterator()
        while batch := _with_players(islice(found, BATCH)):
            yield from batch


def _with_players(found: Iterable[Sequence[Any]]) -> list[Played]:
    by_match = {row[0]: Played(*row) for row in found}
    seats = Seat.objects.filter(match__in=by_match)
    for row in seats.values_list("match", "index", "is_bot", "player__username"):
        by_match[row[0]].players.append(seat_name(*row[1:]))
    return list(by_match.values())
