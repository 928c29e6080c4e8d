"""Sends a socket's frames in order, and never makes the caller wait for a slow client."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, Final

from autobahn.exception import Disconnected

from lobbies.protocol import CLOSE_TOO_SLOW

MAX_WAITING: Final = 1024
_SOCKET_GONE: Final = (OSError, RuntimeError, Disconnected)  # from uvicorn, and from daphne

Message = dict[str, Any]


class Outbox:
    __slots__ = ("_send", "_sender", "_waiting", "is_closed")

    def __init__(self, send: Callable[[Message], Coroutine[Any, Any, None]]) -> None:
        self._send = send
        self._waiting: deque[Message] = deque()
        self._sender: asyncio.Task[None] | None = None
        self.is_closed = False

    def push(self, frame: str) -> None:
        if len(self._waiting) >= MAX_WAITING:
            self._waiting.clear()
            self.close(CLOSE_TOO_SLOW)
        self._post({"type": "websocket.send", "text": frame})

    def close(self, code: int) -> None:
        self._post({"type": "websocket.close", "code": code})
        self.is_closed = True

    def abandon(self) -> None:
        self.is_closed = True
        if self._sender:
            self._sender.cancel()

    def _post(self, message: Message) -> None:
        if self.is_closed or (self._sender is None and self._send_at_once(message)):
            return
        self._waiting.append(message)
        self._sender = self._sender or asyncio.create_task(self._send_waiting())

    def _send_at_once(self, message: Message) -> bool:
        """Saves a task for each frame. Both servers wait, if at all, before they write anything."""
        sending = self._send(message)
        try:
            sending.send(None)
        except StopIteration:
            return True
        except _SOCKET_GONE:
            self.is_closed = True
            return True
        sending.close()
        return False

    async def _send_waiting(self) -> None:
        try:
            while self._waiting:
                await self._send(self._waiting.popleft())
        except _SOCKET_GONE:
            self.is_closed = True
        finally:
            self._sender = None
