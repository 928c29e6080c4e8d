"""The whole site as one ASGI application: static files, pages, API and sockets."""

import gc
import os
from functools import cache
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.db import connection
from django.urls import get_resolver
from servestatic import ServeStaticASGI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mazesite import static_files
from mazesite.serving import gate

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mazesite.settings")
django.setup(set_prefix=False)

from frontend import lobby_rows, result_panel  # noqa: E402 - models need Django set up
from lobbies.consumers import routing  # noqa: E402
from lobbies.live.tasks import spawn  # noqa: E402
from lobbies.lobby.list_feed import ListFeed  # noqa: E402
from lobbies.upkeep import schedule  # noqa: E402
from mazesite.serving import checkpoints, connections  # noqa: E402
from mazesite.serving.request_pools import PooledHandler  # noqa: E402

connections.prepare_for_serving()
_list_feed = ListFeed(lobby_rows.draw)
_sockets = routing.sockets(_list_feed, result_panel.draw)
_pages: Any = PooledHandler()
if settings.DEBUG:
    _pages = ASGIStaticFilesHandler(_pages)
else:
    static_files.collect()
    _pages = ServeStaticASGI(
        _pages,
        root=settings.STATIC_ROOT.parent,
        prefix="/static/",
        immutable_file_test=lambda _path, _url: True,
    )


@cache
def _start_once() -> None:
    schedule.start(_list_feed)
    if connection.vendor == "sqlite":
        spawn(checkpoints.run_forever())


async def _route(scope: Any, receive: Any, send: Any) -> None:
    _start_once()  # Daphne has no lifespan events, so the first request does it
    if scope["type"] == "websocket":
        await _sockets(scope, receive, send)
    elif scope["type"] == "http":
        await gate.serve_or_refuse(_pages, scope, receive, send)
    else:
        await _pages(scope, receive, send)


_behind_proxies = ProxyHeadersMiddleware(_route, trusted_hosts=settings.TRUSTED_PROXIES)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # A listener on `::` gives IPv4 addresses in IPv6's form, which no trusted proxy's would match.
    if (client := scope.get("client")) and "." in client[0]:
        scope["client"] = (client[0].removeprefix("::ffff:"), client[1])
    await _behind_proxies(gate.with_public_host(scope), receive, send)


get_resolver().reverse("home")  # loads every view now, and not during somebody's move
gc.freeze()  # loaded modules never become garbage, and a collection holds up every match
gc.set_threshold(10_000)  # with the command's own, each collection would take a tenth of a second
