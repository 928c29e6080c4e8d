"""Browser tabs by the thousand. Each keeps its socket as `js/live/socket.js` does, or did."""

import asyncio
import json
import random
import time
from contextlib import closing, suppress
from dataclasses import dataclass

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

HEARTBEAT_S, PATIENCE_S, PROBE_S = 2, 4, 5


@dataclass(frozen=True)
class Script:
    name: str
    handshake_s: float
    first_frame_s: float
    first_wait_s: float
    longest_wait_s: float
    least_share: float  # of a wait, after jitter
    probes: bool
    heartbeat: str


TODAYS = Script("today's script", 30, 10, 0.5, 3, 0.2, True, '{"type":"heartbeat","again_ms":2000}')
# It looked at its 4 s of patience only at each beat, so it had up to 6. This is the harder case.
RELEASED = Script("the released script", 4, 4, 0.3, 4, 0.3, False, '{"type":"heartbeat"}')


def open_socket(port, path, headers=None, timeout=120):
    options = {"proxy": None, "ping_interval": None, "compression": None, "close_timeout": 0}
    url = f"ws://127.0.0.1:{port}{path}"
    return connect(url, additional_headers=headers, open_timeout=timeout, max_size=None, **options)


class Tab:
    """`hear` gets the type of each frame, and `opened` for each socket."""

    def __init__(self, script, port, path, headers=None, hear=lambda _type: None):
        self.script, self.port, self.path, self.headers = script, port, path, headers
        self.hear = hear
        self.seated_at = None  # when the present socket's snapshot came
        self.seated = asyncio.Event()
        self.attempts = self._failures = 0
        self._life = asyncio.create_task(self._live())

    def close(self):
        self._life.cancel()

    async def _live(self):
        script = self.script
        while True:
            with suppress(OSError, EOFError, TimeoutError, WebSocketException):
                if script.probes and self.attempts:
                    await asyncio.wait_for(self._probe(), PROBE_S)
                self.attempts += 1
                await self._use_a_socket()
            self.seated_at = None
            self.seated.clear()
            wait = min(script.longest_wait_s, script.first_wait_s * 2 ** min(self._failures, 9))
            self._failures += 1
            await asyncio.sleep(wait * random.uniform(script.least_share, 1))

    async def _probe(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with closing(writer):
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            if b" 200 " not in await reader.readuntil(b"\r\n\r\n"):
                raise ConnectionError

    async def _use_a_socket(self):
        socket = await open_socket(self.port, self.path, self.headers, self.script.handshake_s)
        beating = asyncio.create_task(self._beat(socket))
        try:
            self.hear("opened")
            patience = self.script.first_frame_s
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
                await socket.send(self.script.heartbeat)
                await asyncio.sleep(HEARTBEAT_S)
