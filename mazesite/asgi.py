"""The whole site as one ASGI application: static files, pages, API and sockets."""

import os
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.urls import get_resolver
from servestatic import ServeStaticASGI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mazesite import gate, static_files, tuning

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mazesite.settings")
django.setup(set_prefix=False)

from lobbies.live import database  # noqa: E402 - models load only after Django is set up
from lobbies.live.hub import hub  # noqa: E402
from lobbies.routing import sockets  # noqa: E402
from mazesite.pages import Pages  # noqa: E402

database.prepare_for_serving()

_pages: Any = Pages()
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


async def _route(scope: Any, receive: Any, send: Any) -> None:
    hub.start()  # Daphne has no lifespan events, so the first request does it
    with tuning.collector.connection():
        if scope["type"] == "websocket":
            await sockets(scope, receive, send)
        elif scope["type"] == "http":
            await gate.serve_or_refuse(_pages, scope, receive, send)
        else:
            await _pages(scope, receive, send)


_behind_proxies = ProxyHeadersMiddleware(_route, trusted_hosts=settings.TRUSTED_PROXIES)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # A listener on `::` gives IPv4 addresses in IPv6's form, which no trusted proxy's would match.
    if (client := scope.get("client")) and "." in client[0]:
        scope["client"] = (client[0].removeprefix("::ffff:"), client[1])
    await _behind_proxies(scope, receive, send)


get_resolver().reverse("home")  # loads every view now, and not during somebody's move
tuning.favour_the_event_loop()
