"""Runs a request's middleware and view in one thread, out of the way of live play."""

from concurrent.futures import ThreadPoolExecutor
from typing import Final

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

from lobbies.live.tasks import give_way

MAX_THREADS: Final = 100


class Pages(ASGIHandler):
    """Django's own handler comes back to the event loop twice for each middleware.

    It also gives each request a new thread, and so a new connection to SQLite.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(MAX_THREADS, "pages", give_way)
        self._in_a_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await self._in_a_thread(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()  # hands PostgreSQL's back to the pool
