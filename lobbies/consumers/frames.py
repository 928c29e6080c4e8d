"""Reads a socket's frames in order, and sends through an outbox that never blocks a room."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error

from lobbies import protocol
from lobbies.consumers.outbox import Outbox
from lobbies.live.tasks import spawn

logger = logging.getLogger(__name__)

MOST_READ_EARLY: Final = 200


class FrameConsumer(AsyncWebsocketConsumer):
    # The process has one subscription for each topic, not one for each socket.
    channel_layer_alias = "none"

    push: Callable[[str], None]  # sends a frame
    _is_dropped = False
    _is_busy = False  # with a frame, and so not reading the next
    _early_reader: asyncio.Task[None] | None = None

    def __init__(self) -> None:
        super().__init__()
        self._read_early: list[Any] = []

    def clean_up(self) -> None:
        """Called once, however the socket ends."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Handles frames one at a time, which answers them in order.

        Channels' own loop makes a task and hops to a thread for each frame, and skips
        `disconnect` after an exception.
        """
        self.scope, self.base_send, self._receive = scope, send, receive
        self._outbox = Outbox(scope, send)
        self.push = self._outbox.push
        # In a task of its own, waking it does not resume every layer of middleware too.
        self._reader = asyncio.create_task(self._read_frames(receive))
        try:
            await self._reader
        except asyncio.CancelledError:
            if not self._is_dropped:
                raise

    def drop(self) -> None:
        """Ends the socket at once. A client that is gone would never answer a goodbye."""
        self._is_dropped = True
        self._reader.cancel()

    @contextmanager
    def dropped_if_client_goes(self) -> Iterator[None]:
        """For a wait in the handshake, when all that a client can do is hang up."""
        hang_up = asyncio.ensure_future(self._receive())
        hang_up.add_done_callback(lambda task: None if task.cancelled() else self.drop())
        try:
            yield
        finally:
            hang_up.cancel()

    async def _read_frames(self, receive: Any) -> None:
        try:
            while True:
                message = self._read_early.pop(0) if self._read_early else await receive()
                if message["type"] == "websocket.receive":
                    self._is_busy = True
                    await self.receive(message.get("text"))
                    self._is_busy = False
                    if self._early_reader:
                        self._stop_reading_ahead()
                elif message["type"] == "websocket.connect":
                    await self.connect()
                else:
                    break
        except StopConsumer:
            pass
        except Error as error:
            logger.warning("Closed a socket because the database failed: %s", error)
            await self.close(protocol.CLOSE_TRY_AGAIN)
        finally:
            self._outbox.abandon()
            self._stop_reading_ahead()
            self.clean_up()

    def read_ahead(self) -> None:
        """For a command that waits out an outage. A server takes an unread socket for dead."""
        if self._is_busy and not self._early_reader:
            self._early_reader = spawn(self._read_meanwhile())

    async def _read_meanwhile(self) -> None:
        while len(self._read_early) < MOST_READ_EARLY:
            message = await self._receive()
            if message["type"] != "websocket.receive":
                self._read_early.append(message)
                return
            if isinstance(protocol.decode(message.get("text")), protocol.Pulse):
                await self.receive(message["text"])
            else:
                self._read_early.append(message)

    def _stop_reading_ahead(self) -> None:
        if self._early_reader:
            self._early_reader.cancel()
            self._early_reader = None
