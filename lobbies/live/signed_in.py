"""This process's sockets by player: to reach somebody anywhere, and to close what was revoked."""

from datetime import timedelta
from typing import Final, Protocol

from django.utils import timezone

from lobbies.live import credentials
from lobbies.live.bus import News
from lobbies.live.database_threads import background_db

# A logout is noted just before its session is deleted, and hosts' clocks differ a little.
ACCESS_CHANGE_MARGIN: Final = timedelta(seconds=5)


class SignedInSocket(Protocol):
    def tell_player(self, frame: str) -> None: ...
    async def check_credentials(self) -> None: ...


class SignedInSockets:
    def __init__(self) -> None:
        self._sockets_of: dict[int, set[SignedInSocket]] = {}
        self._access_checked_at = timezone.now()

    def add(self, player_id: int, socket: SignedInSocket) -> None:
        self._sockets_of.setdefault(player_id, set()).add(socket)

    def remove(self, player_id: int, socket: SignedInSocket) -> None:
        sockets = self._sockets_of.get(player_id, set())
        sockets.discard(socket)
        if not sockets:
            self._sockets_of.pop(player_id, None)

    def pass_on(self, news: News) -> None:
        for player_id in news.only_for:
            for socket in self._sockets_of.get(player_id, ()):
                socket.tell_player(news.frame)

    async def close_revoked(self) -> None:
        now = timezone.now()
        if self._sockets_of:
            since = self._access_checked_at - ACCESS_CHANGE_MARGIN
            for player_id in await background_db.run(credentials.access_changed_since, since):
                for socket in tuple(self._sockets_of.get(player_id, ())):
                    await socket.check_credentials()
        self._access_checked_at = now


signed_in = SignedInSockets()
