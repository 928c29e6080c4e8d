"""The sockets of a lobby, a party and the list: chat, and word that something has changed."""

from games.models import Player
from games.rules.commands import Refusal
from lobbies import chat, places, protocol
from lobbies.consumers.base import LiveConsumer
from lobbies.live.bus import bus
from lobbies.live.database import background_db
from lobbies.models import Lobby
from lobbies.notices import CHANGED


class LobbyListConsumer(LiveConsumer):
    place = places.LOBBY_LIST

    async def find(self) -> bool:
        return True

    async def open(self) -> None:
        bus.listen(self.place, self.hear)

    def release(self) -> None:
        bus.forget(self.place, self.hear)


class LobbyConsumer(LobbyListConsumer):
    lobby: Lobby
    among = Lobby.objects.tables()

    async def find(self) -> bool:
        code = self.scope["url_route"]["kwargs"]["code"]
        lobby = await background_db.run(self.among.with_code(code).first)
        if lobby:
            self.lobby, self.place = lobby, lobby.place
        return lobby is not None

    async def open(self) -> None:
        await super().open()
        for frame in await background_db.run(chat.history, self.place, self.player):
            self.push(frame)
        await self.attend()
        self._announce_presence()

    async def departed(self) -> None:
        await super().departed()
        self._announce_presence()

    def _announce_presence(self) -> None:
        bus.publish(self.place, CHANGED)
        if self.player and not self.lobby.private:
            bus.publish(places.LOBBY_LIST, CHANGED)

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        return await background_db.run(chat.post_in_lobby, self.lobby.pk, author, say)


class PartyConsumer(LobbyConsumer):
    """Has no chat, which would carry a finished table's knowledge to those still playing."""

    among = Lobby.objects.exclude(party=None)

    def _announce_presence(self) -> None:
        """Hundreds of pages would be fetched for each arrival. Only the big screen shows them."""

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        return await LiveConsumer.post(self, author, say)
