"""Runs a request's middleware and view in one thread, out of the way of live play."""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from lobbies.live.tasks import give_way


class Pages(ASGIHandler):
    """Django's own handler comes back to the event loop twice for each middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        give_way()
        return self.get_response(request)
