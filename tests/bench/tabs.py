"""Browser tabs by the thousand. Each keeps its socket as `js/live/socket.js` does."""

import asyncio
import json
import random
import time
from contextlib import closing, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

HEARTBEAT_S, PATIENCE_S, PROBE_S = 2, 4, 5
HANDSHAKE_S, FIRST_FRAME_S = 30, 10
FIRST_WAIT_S, LONGEST_WAIT_S, LEAST_SHARE = 0.5, 3, 0.2  # between tries, and their jitter
HEARTBEAT = '{"type":"heartbeat","again_ms":2000}'


def open_socket(port, path, headers=None, timeout=120):
    options = {"proxy": None, "ping_interval": None, "compression": None, "close_timeout": 0}
    url = f"ws://127.0.0.1:{port}{path}"
    return connect(url, additional_headers=headers, open_timeout=timeout, max_size=None, **options)


class Tab:
    """`hear` gets the type of each frame, and `opened` for each socket."""

    def __init__(self, port, path, headers=None, hear=lambda _type: None):
        self.port, self.path, self.headers = port, path, headers
        self.hear = hear
        self.seated_at = None  # when the present socket's snapshot came
        self.seated = asyncio.Event()
        self.attempts = self._failures = 0
        self._life = asyncio.create_task(self._live())

    def close(self):
        self._life.cancel()

    async def _live(self):
        while True:
            with suppress(OSError, EOFError, TimeoutError, WebSocketException):
                if self.attempts:
                    await asyncio.wait_for(self._probe(), PROBE_S)
                self.attempts += 1
                await self._use_a_socket()
            self.seated_at = None
            self.seated.clear()
            wait = min(LONGEST_WAIT_S, FIRST_WAIT_S * 2 ** min(self._failures, 9))
            self._failures += 1
            await asyncio.sleep(wait * random.uniform(LEAST_SHARE, 1))

    async def _probe(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with closing(writer):
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            if b" 200 " not in await reader.readuntil(b"\r\n\r\n"):
                raise ConnectionError

    async def _use_a_socket(self):
        socket = await open_socket(self.port, self.path, self.headers, HANDSHAKE_S)
        beating = asyncio.create_task(self._beat(socket))
        try:
            self.hear("opened")
            patience = FIRST_FRAME_S
            while True:
                async with asyncio.timeout(patience):
                    text = await socket.recv()
                kind = json.loads(text[: text.index('"', 9) + 1] + "}")["type"]  # it comes first
                self._failures, patience = 0, HEARTBEAT_S + PATIENCE_S
                if kind == "snapshot":
                    self.seated_at = time.monotonic()
                    self.seated.set()
                self.hear(kind)
        finally:
            beating.cancel()
            socket.transport.close()

    async def _beat(self, socket):
        with suppress(WebSocketException):
            while True:
                await socket.send(HEARTBEAT)
                await asyncio.sleep(HEARTBEAT_S)
