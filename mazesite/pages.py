"""Runs a request's middleware and view in one thread, out of the way of live play."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import IO, Any, Final

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _

from lobbies.live.tasks import lower_thread_priority, spawn
from mazesite.turnstile import take_turns_at_writing

logger = logging.getLogger(__name__)

MAX_THREADS: Final = 100
PAGE_DEADLINE_S: Final = 30
READY_DEADLINE_S: Final = 4
LOOK_EVERY_S: Final = 0.02
MAX_LOOKS: Final = 25
NEVER_KEPT_WAITING: Final = ("/healthz", "/readyz", "/metrics")


class Pages(ASGIHandler):
    """Django's own handler comes back to the event loop twice for each middleware.

    It also gives each request a new thread, and so a new connection to SQLite.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(MAX_THREADS, "pages", lower_thread_priority)
        self._in_a_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)
        self._turn = asyncio.Lock()

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Django closes the body when a client hangs up, while its thread may yet read it."""
        return super().create_request(scope, BytesIO(body_file.read()))

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """One request computes at a time. Many would starve moves of the interpreter's lock."""
        if request.path in NEVER_KEPT_WAITING:
            return await _in_time(request, asyncio.ensure_future(self._in_a_thread(request)))
        await self._turn.acquire()
        response = asyncio.ensure_future(self._in_a_thread(request))
        # A client that hangs up does not stop its thread, so it must not end the turn either.
        spawn(_while_computing(response)).add_done_callback(lambda _task: self._turn.release())
        return await _in_time(request, response)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        if take_turns_at_writing not in connection.execute_wrappers:  # this thread's own
            connection.execute_wrappers.insert(0, take_turns_at_writing)
        try:
            return self.get_response(request)
        finally:
            close_old_connections()  # hands PostgreSQL's back to the pool


async def _in_time(
    request: HttpRequest, response: asyncio.Future[HttpResponseBase]
) -> HttpResponseBase:
    """A thread that waits for a hung database cannot be stopped, but its client can be told."""
    is_probe = request.path == "/readyz"
    await asyncio.wait([response], timeout=READY_DEADLINE_S if is_probe else PAGE_DEADLINE_S)
    if response.done():
        return response.result()
    logger.error("Gave up waiting for %s. The database may be hung.", request.path)
    if is_probe:
        return JsonResponse({"database": "down"}, status=503)
    text = _("The site is not answering just now. Try again in a moment.")
    headers = {"Retry-After": "10"}
    if request.path.startswith("/api/"):
        error = {"code": "unavailable", "message": text, "fields": {}}
        return JsonResponse(error, status=503, headers=headers)
    return HttpResponse(f"{text}\n", "text/plain; charset=utf-8", status=503, headers=headers)


async def _while_computing(response: asyncio.Future[HttpResponseBase]) -> None:
    """Ends early if the process falls idle, as when a request waits for the database."""
    for _look in range(MAX_LOOKS):
        before = time.process_time()
        await asyncio.wait([response], timeout=LOOK_EVERY_S)
        if response.done() or time.process_time() - before < LOOK_EVERY_S / 2:
            return
