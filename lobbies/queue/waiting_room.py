"""Keeps the tickets of this process's sockets alive, and tells them how they stand."""

from collections.abc import Callable, Collection
from typing import Final

from msgspec.structs import replace

from lobbies import protocol
from lobbies.live.database_threads import background_db
from lobbies.queue import matchmaker, tickets

TURN_EVERY_S: Final = 0.5

Push = Callable[[str], None]


class WaitingRoom:
    def __init__(self) -> None:
        self._player_of: dict[Push, int] = {}
        self._told: dict[Push, protocol.InQueue] = {}

    def add(self, push: Push, player_id: int) -> None:
        self._player_of[push] = player_id

    def remove(self, push: Push) -> None:
        self._player_of.pop(push, None)
        self._told.pop(push, None)

    async def turn(self) -> None:
        is_busy = True
        while is_busy:
            is_busy, standings = await background_db.run(_turn, set(self._player_of.values()))
            for push, player_id in self._player_of.items():
                if standing := standings.get(player_id):
                    self._tell(push, standing)

    def _tell(self, push: Push, standing: protocol.InQueue) -> None:
        news = replace(standing, starts_in_ms=None)  # the page counts that down by itself
        if self._told.get(push) != news:
            self._told[push] = news
            push(protocol.encode(standing))


def _turn(player_ids: Collection[int]) -> tuple[bool, dict[int, protocol.InQueue]]:
    if not player_ids:
        return matchmaker.seat_everybody(), {}
    tickets.keep(player_ids, tickets.KEPT_BY_A_SOCKET)
    return matchmaker.seat_everybody(), tickets.standings(player_ids)


waiting_room = WaitingRoom()
