"""The sockets of a room, and what they have been told besides its events."""

from collections.abc import Callable
from typing import Any, Protocol

from games.matches.fold import Fold
from games.rules.commands import Refusal
from lobbies import protocol
from lobbies.live.bus import News


class Socket(Protocol):
    seat: int | None
    push: Callable[[str], None]

    @property
    def round_trip_ms(self) -> int: ...
    def hear(self, news: News) -> None: ...
    def refuse(self, command_id: str | None, refusal: Refusal) -> None: ...
    def read_ahead(self) -> None: ...
    def charge(self, size: int) -> None: ...


class Audience:
    def __init__(self, roster: list[dict[str, Any]]) -> None:
        self._sockets: list[Socket] = []
        self._roster = roster
        self._away: list[int] = []
        self._stalled = False

    def add(self, socket: Socket) -> None:
        self._sockets.append(socket)

    def discard(self, socket: Socket) -> None:
        if socket in self._sockets:
            self._sockets.remove(socket)

    def charge_players(self, size: int) -> None:
        seated = [socket for socket in self._sockets if socket.seat is not None]
        for socket in seated:
            socket.charge(size // len(seated))

    def broadcast(self, frame: str) -> None:
        for socket in self._sockets:
            socket.push(frame)

    def tell(self, news: News) -> None:
        """Unlike an event, news may be kept from some."""
        for socket in self._sockets:
            socket.hear(news)

    def send_snapshot(self, socket: Socket, fold: Fold) -> None:
        state = fold.engine.view(fold.state, socket.seat, fold.now())
        snapshot = protocol.Snapshot(fold.seq, socket.seat, self._roster, state, self._away)
        socket.push(protocol.encode(snapshot))

    def show_roster(self, roster: list[dict[str, Any]]) -> None:
        if roster != self._roster:
            self._roster = roster
            self.broadcast(protocol.encode(protocol.Players(roster)))

    def show_away(self, seats: list[int]) -> None:
        if seats != self._away:
            self._away = seats
            self.broadcast(protocol.encode(protocol.Away(seats)))

    def show_stall(self, stalled: bool) -> None:
        """A stall is shown again and again, since clients drop a socket that is silent."""
        if stalled or self._stalled:
            self._stalled = stalled
            self.broadcast(protocol.encode(protocol.Stalled(stalled)))
        for socket in self._sockets if stalled else ():
            socket.read_ahead()
