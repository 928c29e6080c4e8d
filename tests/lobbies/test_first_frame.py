"""A program may count on a match's snapshot being the first frame."""

import asyncio

from channels.testing import WebsocketCommunicator

from games.models import Player
from lobbies.consumers.base import LiveConsumer
from lobbies.live.bus import News
from lobbies.live.signed_in import signed_in

PLAYER_ID = 7


def tell_the_player(frame):
    signed_in.pass_on(News(frame, only_for=[PLAYER_ID]))


class ToldWhileOpening(LiveConsumer):
    async def _identify(self):
        self._login = Player(pk=PLAYER_ID)
        return True

    async def find(self):
        return True

    async def open(self):
        tell_the_player("changed")
        tell_the_player("notice")
        self.push("snapshot")

    def release(self):
        pass


def test_news_for_a_player_waits_for_the_snapshot_and_is_not_lost():
    async def listen():
        socket = WebsocketCommunicator(ToldWhileOpening.as_asgi(), "/")
        await socket.connect(timeout=30)
        frames = [await socket.receive_from(timeout=30) for _ in range(3)]
        tell_the_player("next_match")
        frames.append(await socket.receive_from(timeout=30))
        await socket.disconnect(timeout=30)
        return frames

    assert asyncio.run(listen()) == ["snapshot", "changed", "notice", "next_match"]
