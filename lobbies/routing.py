"""The socket routes."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from lobbies.consumers.lobby import LobbyConsumer, LobbyListConsumer, PartyConsumer
from lobbies.consumers.match import MatchConsumer
from lobbies.consumers.queue import QueueConsumer


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes: list[Any] = [
    ("ws/matches/<slug:match_id>/", MatchConsumer.as_asgi()),
    ("ws/lobbies/<str:code>/", LobbyConsumer.as_asgi()),
    ("ws/lobbies/", LobbyListConsumer.as_asgi()),
    ("ws/parties/<str:code>/", PartyConsumer.as_asgi()),
    ("ws/queue/", QueueConsumer.as_asgi()),
]
_anything_else: Any = _refuse

sockets: Any = URLRouter([*(path(*route) for route in _routes), re_path("", _anything_else)])
