"""Sends a socket's frames in order, and never makes the caller wait for a slow client."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Final

from autobahn.exception import Disconnected

from lobbies.protocol import CLOSE_TOO_SLOW

MAX_WAITING: Final = 1024
# An ASGI extension of our own. Its `write` sends a text at once, or says that it cannot just now.
WRITE_NOW: Final = "mazesite.write_now"
_SOCKET_GONE: Final = (OSError, RuntimeError, Disconnected)  # from uvicorn, and from daphne

Message = dict[str, Any]


class Outbox:
    __slots__ = ("_send", "_sender", "_waiting", "_write_now", "is_closed")

    def __init__(self, scope: Message, send: Callable[[Message], Awaitable[None]]) -> None:
        self._send = send
        self._write_now = scope.get("extensions", {}).get(WRITE_NOW, {}).get("write")
        self._waiting: deque[Message] = deque()
        self._sender: asyncio.Task[None] | None = None
        self.is_closed = False

    def push(self, frame: str) -> None:
        if self.is_closed or (not self._sender and self._write_now and self._write_now(frame)):
            return
        if len(self._waiting) < MAX_WAITING:
            self._queue({"type": "websocket.send", "text": frame})
        else:
            self._waiting.clear()
            self.close(CLOSE_TOO_SLOW)

    def close(self, code: int) -> None:
        if not self.is_closed:
            self._queue({"type": "websocket.close", "code": code})
            self.is_closed = True

    def abandon(self) -> None:
        self.is_closed = True
        if self._sender:
            self._sender.cancel()

    def _queue(self, message: Message) -> None:
        self._waiting.append(message)
        self._sender = self._sender or asyncio.create_task(self._send_waiting())

    async def _send_waiting(self) -> None:
        try:
            while self._waiting:
                await self._send(self._waiting.popleft())
        except _SOCKET_GONE:
            self.is_closed = True
        finally:
            self._sender = None
