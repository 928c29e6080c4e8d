"""The sockets of a lobby, a party and the list: chat, and word that something has changed."""

from typing import Final
from weakref import WeakValueDictionary

from django.http import QueryDict

from games.models import Player
from games.rules.commands import Refusal
from lobbies import chat, places, protocol
from lobbies.consumers.base import LiveConsumer
from lobbies.live.bus import News, bus
from lobbies.live.database import background_db
from lobbies.live.lobby_list import lobby_list
from lobbies.live.pacing import Pacer
from lobbies.models import Lobby
from lobbies.notices import CHANGED, seated_in

FETCHES_PER_SECOND: Final = 10  # for each lobby

_pacers: WeakValueDictionary[str, Pacer] = WeakValueDictionary()  # by place


class LobbyListConsumer(LiveConsumer):
    place = places.LOBBY_LIST

    async def find(self) -> bool:
        return True

    async def open(self) -> None:
        wants_rows = "language" in QueryDict(self.scope["query_string"])
        lobby_list.add(self.push, self.language if wants_rows else None)

    def release(self) -> None:
        lobby_list.remove(self.push)


class LobbyConsumer(LiveConsumer):
    lobby: Lobby
    among = Lobby.objects.tables()
    _is_seated = False
    _pacer: Pacer | None = None

    def look_up(self) -> None:
        if lobby := self.among.with_code(self.scope["url_route"]["kwargs"]["code"]).first():
            self.lobby, self.place = lobby, lobby.place
            self._is_seated = bool(self.player and self.player.pk in seated_in(lobby))

    async def find(self) -> bool:
        if self.player is None:
            await self.in_turn(self.look_up)
        return hasattr(self, "lobby")

    async def open(self) -> None:
        self._pacer = _pacers.setdefault(self.place, Pacer(FETCHES_PER_SECOND))
        bus.listen(self.place, self.hear)
        for frame in await background_db.run(chat.history, self.place, self.player):
            self.push(frame)
        await self.attend()
        if self.player:  # the page does not show who else is looking
            self._announce_presence()

    def release(self) -> None:
        if self._pacer:
            self._pacer.forget(self.push)
            bus.forget(self.place, self.hear)

    def hear(self, news: News) -> None:
        if self.player and news.first_for:
            self._is_seated = self.player.pk in news.first_for
        if self._pacer and news.frame == CHANGED.frame and self.waits_its_turn():
            self._pacer.tell([self.push])
        else:
            super().hear(news)

    def waits_its_turn(self) -> bool:
        """Each socket that hears of a change fetches the page, and a crowd may be watching."""
        return not self._is_seated

    async def departed(self) -> None:
        await super().departed()
        self._announce_presence()

    def _announce_presence(self) -> None:
        bus.publish(self.place, CHANGED)
        if not self.lobby.private:
            bus.publish(places.LOBBY_LIST, CHANGED)

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        return await background_db.run(chat.post_in_lobby, self.lobby.pk, author, say)


class PartyConsumer(LobbyConsumer):
    """Has no chat, which would carry a finished table's knowledge to those still playing."""

    among = Lobby.objects.exclude(party=None)

    def waits_its_turn(self) -> bool:
        return True

    def _announce_presence(self) -> None:
        """Hundreds of pages would be fetched for each arrival. Only the big screen shows them."""

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        return await LiveConsumer.post(self, author, say)
