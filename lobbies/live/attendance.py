"""Which seats of a match have somebody in them."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import Final

from games.rules.engine import EVERYBODY_HERE, Attendance

SHOWN_AWAY_AFTER_MS: Final = 1500  # longer than a reload


class SeatTracker:
    """Absence counts from when this room first saw it, so a server restart costs nobody a seat."""

    def __init__(self, seat_of: Mapping[int, int], people: list[int]) -> None:
        self._seat_of = seat_of  # by player id
        self._people = people
        self._sockets_here: Counter[int] = Counter()
        self._elsewhere: set[int] = set()
        self._away_since: dict[int, int] = {}

    @property
    def is_anybody_missing_here(self) -> bool:
        return any(not self._sockets_here[seat] for seat in self._people)

    def count_socket(self, seat: int | None, change: int, now: int) -> None:
        if seat is not None:
            self._sockets_here[seat] += change
        self._update(now)

    def set_people(self, people: list[int], now: int) -> None:
        self._people = people
        self._update(now)

    def shown_away(self, now: int) -> list[int]:
        return [s for s, since in self._away_since.items() if now - since >= SHOWN_AWAY_AFTER_MS]

    def set_elsewhere(self, player_ids: Set[int], now: int) -> None:
        """Takes the players whom other workers vouch for."""
        self._elsewhere = {self._seat_of[each] for each in player_ids if each in self._seat_of}
        self._update(now)

    def attendance(self, now: int) -> Attendance:
        if not self._away_since:
            return EVERYBODY_HERE
        return Attendance({seat: now - since for seat, since in self._away_since.items()}, True)

    def _update(self, now: int) -> None:
        self._away_since = {
            seat: self._away_since.get(seat, now)
            for seat in self._people
            if not self._sockets_here[seat] and seat not in self._elsewhere
        }
