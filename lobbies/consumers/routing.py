"""The socket routes."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from lobbies.consumers.lobby import LobbyConsumer, LobbyListConsumer, PartyConsumer
from lobbies.consumers.match import DrawResult, MatchConsumer
from lobbies.consumers.queue import QueueConsumer
from lobbies.lobby.list_feed import ListFeed


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


def sockets(list_feed: ListFeed, draw_result: DrawResult) -> Any:
    routes: list[Any] = [
        ("ws/matches/<slug:match_id>/", MatchConsumer.as_asgi(draw_result=draw_result)),
        ("ws/lobbies/<str:code>/", LobbyConsumer.as_asgi()),
        ("ws/lobbies/", LobbyListConsumer.as_asgi(feed=list_feed)),
        ("ws/parties/<str:code>/", PartyConsumer.as_asgi()),
        ("ws/queue/", QueueConsumer.as_asgi()),
    ]
    anything_else: Any = _refuse
    return URLRouter([*(path(*route) for route in routes), re_path("", anything_else)])
