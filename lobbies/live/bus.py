"""Carries news to whoever listens at a topic, in this process and, through Redis, in others.

It is a hint, not the truth: what is published while Redis is down is lost.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from lobbies.live.tasks import spawn

logger = logging.getLogger(__name__)

WORKER: Final = uuid.uuid4().hex
MAX_BACKLOG: Final = 10_000
RETRY_S: Final = 0.5


class News(NamedTuple):
    frame: str  # ready for a socket
    seq: int | None = None  # set if the frame is a match's event
    kept_from: Sequence[int] = ()  # players who must not get it
    only_for: Sequence[int] = ()  # the players who get what is published everywhere
    first_for: Sequence[int] = ()  # the players who must not wait behind a crowd for it


Listener = Callable[[News], None]


class Bus:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._layer: Any = get_channel_layer()
        self.is_shared = self._layer is not None  # other workers may be serving the same topics
        self._loop: asyncio.AbstractEventLoop | None = None
        self._outgoing: asyncio.Queue[tuple[str, News]] = asyncio.Queue(MAX_BACKLOG)
        self._topics_changed = asyncio.Event()

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        if self.is_shared:
            spawn(self._send_forever())
            spawn(self._subscribe_forever())

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)
        self._topics_changed.set()

    def forget(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)
            self._topics_changed.set()

    def publish(self, topic: str, news: News) -> None:
        self._deliver(topic, news)
        self.tell_other_workers(topic, news)

    def tell_other_workers(self, topic: str, news: News) -> None:
        if self.is_shared and not self._outgoing.full():
            self._outgoing.put_nowait((topic, news))

    def publish_on_commit(self, topic: str, news: News) -> None:
        """For views and commands, which run outside the event loop."""

        def publish() -> None:
            if self._loop:
                self._loop.call_soon_threadsafe(self.publish, topic, news)
            elif self.is_shared:
                async_to_sync(self._send)(topic, [news])

        transaction.on_commit(publish, robust=True)

    def _deliver(self, topic: str, news: News) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            listener(news)

    async def _send(self, topic: str, batch: list[News]) -> None:
        await self._layer.group_send(topic, {"worker": WORKER, "topic": topic, "news": batch})

    async def _next_batches(self) -> dict[str, list[News]]:
        """All that waits, by topic. With a round trip for each event, a busy worker would lag."""
        waiting = [await self._outgoing.get()]
        waiting += [self._outgoing.get_nowait() for _ in range(self._outgoing.qsize())]
        batches: dict[str, list[News]] = {}
        for topic, news in waiting:
            batches.setdefault(topic, []).append(news)
        return batches

    async def _send_forever(self) -> None:
        while True:
            try:
                for topic, batch in (await self._next_batches()).items():
                    await self._send(topic, batch)
            except Exception as error:
                logger.warning("Redis failed, so workers catch up from the database: %s", error)
                await asyncio.sleep(RETRY_S)

    async def _subscribe_forever(self) -> None:
        """Keeps one subscription for each topic. No socket ever waits for Redis."""
        channel, subscribed = None, set[str]()
        while True:
            self._topics_changed.clear()
            try:
                if channel is None:
                    channel = await self._layer.new_channel()
                    spawn(self._receive_forever(channel))
                for topic in self._listeners.keys() - subscribed:
                    await self._layer.group_add(topic, channel)
                    subscribed.add(topic)
                for topic in subscribed - self._listeners.keys():
                    subscribed.remove(topic)
                    await self._layer.group_discard(topic, channel)
            except Exception as error:
                logger.warning("Redis failed, so subscribing waits: %s", error)
                await asyncio.sleep(RETRY_S)
            else:
                await self._topics_changed.wait()

    async def _receive_forever(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            if message["worker"] != WORKER:
                for news in message["news"]:
                    self._deliver(message["topic"], News(*news))


bus = Bus()
