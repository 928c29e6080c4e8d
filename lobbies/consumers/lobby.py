"""The sockets of a lobby, a party and the list: chat, and word that something has changed."""

from typing import Final
from weakref import WeakValueDictionary

from django.http import QueryDict

from games.models import Player
from games.rules.commands import Refusal
from lobbies import protocol
from lobbies.consumers.base import LiveConsumer
from lobbies.live.broadcasts import CHANGED, seated_in
from lobbies.live.bus import News, bus
from lobbies.live.database_threads import background_db
from lobbies.live.pacing import Pacer
from lobbies.lobby.list_feed import ListFeed
from lobbies.models import Lobby, Party, topics
from lobbies.social import chat

FETCHES_PER_SECOND: Final = 10  # for each lobby

_pacers: WeakValueDictionary[str, Pacer] = WeakValueDictionary()  # by topic


class LobbyListConsumer(LiveConsumer):
    topic = topics.LOBBY_LIST

    def __init__(self, feed: ListFeed) -> None:
        super().__init__()
        self._feed = feed

    async def find(self) -> bool:
        return True

    async def open(self) -> None:
        wants_rows = "language" in QueryDict(self.scope["query_string"])
        self._feed.add(self.push, self.language if wants_rows else None)

    def release(self) -> None:
        self._feed.remove(self.push)


class GatheringConsumer(LiveConsumer):
    """Each socket that hears of a change fetches the page, so a crowd is told a few at a time."""

    topic = ""  # until it is found
    _is_told_first = False
    _pacer: Pacer | None = None

    @property
    def code(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["code"])

    def look_up(self) -> None:
        """Sets `topic`, if the code names anything."""
        raise NotImplementedError

    async def find(self) -> bool:
        await self.in_turn(self.look_up)
        return bool(self.topic)

    async def open(self) -> None:
        self._pacer = _pacers.setdefault(self.topic, Pacer(FETCHES_PER_SECOND))
        bus.listen(self.topic, self.hear)
        await self.attend()

    def release(self) -> None:
        if self._pacer:
            self._pacer.forget(self.push)
            bus.forget(self.topic, self.hear)

    def hear(self, news: News) -> None:
        if self.player and news.first_for:
            self._is_told_first = self.player.pk in news.first_for
        if self._pacer and news.frame == CHANGED.frame and not self._is_told_first:
            self._pacer.tell([self.push])
        else:
            super().hear(news)


class PartyConsumer(GatheringConsumer):
    """Has no chat, which would carry a finished table's knowledge to those still playing."""

    def look_up(self) -> None:
        if party := Party.objects.with_code(self.code).first():
            self.topic = party.topic


class LobbyConsumer(GatheringConsumer):
    lobby: Lobby

    def look_up(self) -> None:
        if lobby := Lobby.objects.with_code(self.code).first():
            self.lobby, self.topic = lobby, lobby.topic
            self._is_told_first = bool(self.player and self.player.pk in seated_in(lobby))

    async def attend(self) -> None:
        for frame in await background_db.run(chat.lobby_history, self.lobby, self.player):
            self.push(frame)
        await super().attend()
        if self.player:  # the page does not show who else is looking
            self._announce_presence()

    async def departed(self) -> None:
        await super().departed()
        self._announce_presence()

    def _announce_presence(self) -> None:
        bus.publish(self.topic, CHANGED)
        if not self.lobby.private:
            bus.publish(topics.LOBBY_LIST, CHANGED)

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        return await background_db.run(chat.post_in_lobby, self.lobby.pk, author, say)
