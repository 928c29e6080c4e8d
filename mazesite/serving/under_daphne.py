"""The default server."""

import asyncio
import logging
import math
import socket
from contextlib import suppress
from functools import partial
from typing import Any, Final

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.task import LoopingCall, deferLater
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from lobbies.consumers.outbox import WRITE_NOW
from lobbies.consumers.round_trip import ROUND_TRIP, RoundTripMeter
from lobbies.protocol import CLOSE_FLOOD, CLOSE_TRY_AGAIN
from mazesite.asgi import application
from mazesite.serving import PING_INTERVAL_S, PING_TIMEOUT_S, on_the_wire, open_files
from mazesite.serving.daphne_bodies import BoundedBodies
from mazesite.serving.flood_guard import HANG_UP_AFTER_S, FloodGuard

logger = logging.getLogger("twisted")

GOODBYE_S: Final = 0.3
# After a restart everybody reconnects at once, and the last wait longer than daphne's own 5 s.
HANDSHAKE_S: Final = 30


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._guard = FloodGuard()
        self.meter = RoundTripMeter(self.sendPing)

    def onPong(self, payload: bytes) -> None:
        self.meter.hear_pong(payload)

    def dataReceived(self, data: bytes) -> None:
        self._guard.feed(data, self._parse, self._cut_off)

    def _parse(self, data: bytes) -> None:
        super().dataReceived(data)
        # A client must wait to be accepted. What it sent early would be parsed in one go.
        if self.state == self.STATE_CONNECTING and hasattr(self, "request") and self.data:
            self._guard.is_flooded = True

    def onClose(self, *how: Any) -> None:
        if hasattr(self, "request"):  # or the handshake was refused before daphne heard of it
            super().onClose(*how)

    def onFrameEnd(self) -> Any:
        self._guard.count_frame()
        return super().onFrameEnd()

    def _cut_off(self) -> None:
        self.data = b""
        if self.state != self.STATE_OPEN:
            self.dropConnection(abort=True)
            return
        self.serverClose(CLOSE_FLOOD)
        asyncio.get_event_loop().call_later(
            HANG_UP_AFTER_S, partial(self.dropConnection, abort=True)
        )

    def write_now(self, text: str) -> bool:
        if self.state != self.STATE_OPEN:
            return False
        data = on_the_wire(text)
        # Twisted would first ask the loop whether the socket can be written, and wait a turn.
        waiting = reactor.getWriters()  # type: ignore[misc]
        if self.transport not in waiting:  # or something must go out before this
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            self.transport.write(data)
        return True


class _Server(Server):  # type: ignore[misc]
    def adopt(self, listener: socket.socket) -> None:
        """Takes a socket that is already bound. Daphne's own way to do so is IPv4 only."""
        self.ws_factory.protocol = _Socket
        # Daphne buffers without end, so only the answer to a ping shows that a client reads.
        self.ws_factory.autoPingInterval = PING_INTERVAL_S
        self.ws_factory.autoPingRestartOnAnyTraffic = False
        # Autobahn would copy and pretty-print its options for each socket, for a debug log.
        for option in WebSocketProtocol.CONFIG_ATTRS:
            setattr(_Socket, option, staticmethod(getattr(self.ws_factory, option)))
        _Socket.CONFIG_ATTRS = ()
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedBodies(self))

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {
                WRITE_NOW: {"write": protocol.write_now},
                ROUND_TRIP: {"meter": protocol.meter},
            }
        return super().create_application(protocol, scope)

    def protocol_disconnected(self, protocol: Any) -> None:
        """A refused handshake says so twice, and daphne may have forgotten it in between."""
        if protocol in self.connections:
            super().protocol_disconnected(protocol)

    def kill_all_applications(self) -> Any:
        """Says goodbye first, as uvicorn does, so that clients reconnect at once."""
        for connection in self.connections:
            if isinstance(connection, WebSocketProtocol):
                with suppress(Exception):  # still in its handshake, or gone
                    connection.serverClose(CLOSE_TRY_AGAIN)
        return deferLater(reactor, GOODBYE_S, self._cancel_applications)

    def _cancel_applications(self) -> Any:
        """Daphne takes each connection to have one, which a refused or unfinished one has not."""
        for connection, details in list(self.connections.items()):
            if "application_instance" not in details:
                del self.connections[connection]
        return super().kill_all_applications()


def _log(event: dict[str, Any]) -> None:
    """Daphne discards Twisted's log, with all that goes wrong below the application."""
    is_autobahns = event.get("log_namespace", "").startswith("autobahn")
    # Autobahn warns of every phone that falls asleep.
    if event["log_level"] >= (LogLevel.error if is_autobahns else LogLevel.warn):
        failure = event.get("log_failure")
        logger.warning("%s %s", formatEvent(event), repr(failure.value) if failure else "")


def run(listener: socket.socket) -> None:
    globalLogPublisher.addObserver(_log)  # type: ignore[arg-type]
    LoopingCall(open_files.warn_if_used_up).start(1)
    server = _Server(
        application,
        endpoints=iter(()),  # it insists on some, and does not look
        ping_interval=math.inf,  # its own pings go only to clients that are silent
        ping_timeout=PING_TIMEOUT_S,
        websocket_handshake_timeout=HANDSHAKE_S,
        websocket_connect_timeout=HANDSHAKE_S,
        # Its limit on messages would hold for snapshots going out too, so it keeps its default.
        websocket_max_frame_size=settings.SOCKET_MAX_FRAME_BYTES,
    )
    server.ready_callable = partial(server.adopt, listener)
    server.run()
