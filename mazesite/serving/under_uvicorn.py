"""The faster server, which can run several workers."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
from asyncio import BaseTransport

import uvicorn
from django.conf import settings
from prometheus_client.multiprocess import mark_process_dead
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from lobbies.consumers.outbox import WRITE_NOW
from lobbies.consumers.round_trip import ROUND_TRIP, RoundTripMeter
from lobbies.protocol import CLOSE_FLOOD
from mazesite.serving import PING_INTERVAL_S, PING_TIMEOUT_S, on_the_wire, open_files
from mazesite.serving.flood_guard import HANG_UP_AFTER_S, FloodGuard

logger = logging.getLogger(__name__)


class _Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self._guard = FloodGuard()
        self._meter = RoundTripMeter(self._ping)

    def data_received(self, data: bytes) -> None:
        self._guard.feed(data, self._parse, self._cut_off)

    def _parse(self, data: bytes) -> None:
        if not self.transport.is_closing():
            super().data_received(data)

    def handle_events(self) -> None:
        for _event in self.conn.events:
            self._guard.count_frame()
        super().handle_events()

    def _cut_off(self) -> None:
        if not self.handshake_complete:
            self.transport.abort()
        elif not self.close_sent and not self.transport.is_closing():
            self.close_sent = True
            self.conn.fail(CLOSE_FLOOD)
            self.transport.write(b"".join(self.conn.data_to_send()))
        self.loop.call_later(HANG_UP_AFTER_S, self.transport.abort)

    def keepalive_timeout(self) -> None:
        """Uvicorn only closes, which waits for ever to flush to a client that does not read."""
        super().keepalive_timeout()
        self.loop.call_later(HANG_UP_AFTER_S, self.transport.abort)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][WRITE_NOW] = {"write": self._write_now}
            self.scope["extensions"][ROUND_TRIP] = {"meter": self._meter}

    def _ping(self, payload: bytes) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_ping(payload)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_pong(self, event: Frame) -> None:
        self._meter.hear_pong(bytes(event.data))
        super().handle_pong(event)

    def _write_now(self, text: str) -> bool:
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        self.transport.write(on_the_wire(text))
        return True


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes:
                logger.error(
                    "Worker %s died or hung (exit code %s), and was replaced.",
                    worker.pid,
                    worker.exitcode,
                )
                # It could not take its sockets off the gauges itself.
                mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


async def _each_second() -> None:
    open_files.warn_if_used_up()
    if (parent := multiprocessing.parent_process()) and not parent.is_alive():
        logger.error("The main process is gone, so this worker stops and frees the port.")
        signal.raise_signal(signal.SIGTERM)


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "mazesite.asgi:application",
        workers=workers,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # the application does this itself, under either server
        ws=_Socket,
        ws_max_size=settings.SOCKET_MAX_FRAME_BYTES,
        ws_ping_interval=PING_INTERVAL_S,
        ws_ping_timeout=PING_TIMEOUT_S,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
        callback_notify=_each_second,
        timeout_notify=0,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    # Workers keep their metrics in files there, so that any of them can report the sum.
    with tempfile.TemporaryDirectory(prefix="mazesite-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        _Workers(config, sockets=[listener]).run()
