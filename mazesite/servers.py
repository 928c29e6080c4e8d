"""Runs the site under daphne or uvicorn, with the same limits on both."""

import math
import os
import socket
import tempfile
from contextlib import suppress
from typing import Any, Final

from django.conf import settings

# A socket that answers no ping is gone within 15 s, so a sleeping phone soon counts as away.
PING_INTERVAL_S: Final = 5
PING_TIMEOUT_S: Final = 10
GOODBYE_S: Final = 0.3


def run_daphne(listener: socket.socket) -> None:
    # Importing daphne installs Twisted's reactor, which uvicorn must not find.
    from daphne.server import Server
    from daphne.ws_protocol import WebSocketProtocol
    from twisted.internet import reactor
    from twisted.internet.task import deferLater

    from lobbies.protocol import CLOSE_TRY_AGAIN
    from mazesite.asgi import application

    class ListeningServer(Server):  # type: ignore[misc]
        """Adopts a socket that is already bound. Daphne's own way to do so is IPv4 only."""

        def adopt(self) -> None:
            # Daphne buffers without end, so only the answer to a ping shows that a client reads.
            self.ws_factory.autoPingInterval = PING_INTERVAL_S
            self.ws_factory.autoPingRestartOnAnyTraffic = False
            listener.setblocking(False)
            reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)

        def kill_all_applications(self) -> Any:
            """Says goodbye first, as uvicorn does, so that clients reconnect at once."""
            for connection in self.connections:
                if isinstance(connection, WebSocketProtocol):
                    with suppress(Exception):  # still in its handshake, or gone
                        connection.serverClose(CLOSE_TRY_AGAIN)
            return deferLater(reactor, GOODBYE_S, super().kill_all_applications)

    server = ListeningServer(
        application,
        endpoints=iter(()),  # it insists on some, and does not look
        ping_interval=math.inf,  # its own pings go only to clients that are silent
        ping_timeout=PING_TIMEOUT_S,
        # Its limit on messages would hold for snapshots going out too, so it keeps its default.
        websocket_max_frame_size=settings.SOCKET_MAX_FRAME_BYTES,
    )
    server.ready_callable = server.adopt
    server.run()


def run_uvicorn(listener: socket.socket, workers: int) -> None:
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    config = uvicorn.Config(
        "mazesite.asgi:application",
        workers=workers,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # the application does this itself, under either server
        ws_max_size=settings.SOCKET_MAX_FRAME_BYTES,
        ws_ping_interval=PING_INTERVAL_S,
        ws_ping_timeout=PING_TIMEOUT_S,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    # Workers keep their metrics in files there, so that any of them can report the sum.
    with tempfile.TemporaryDirectory(prefix="mazesite-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        Multiprocess(config, sockets=[listener]).run()
