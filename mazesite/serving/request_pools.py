"""Runs requests in a few threads, out of the way of live play, and turns away what cannot wait."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any, Final

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import set_script_prefix
from django.utils import translation
from django.utils.translation import gettext as _

from games.accounts import languages
from lobbies.live.tasks import lower_thread_priority
from mazesite import health
from mazesite.serving.write_lock import queue_for_write_lock

logger = logging.getLogger(__name__)

BYTES_PER_SLOT: Final = 64 * 1024  # a large body takes several, which bounds a queue's memory
RETRY_AFTER_S: Final = 10


class Pool:
    """Threads, with a bounded queue of requests in front of them."""

    def __init__(self, threads: int, slots: int, deadline_s: float = 30) -> None:
        self._threads = ThreadPoolExecutor(threads, "pages", lower_thread_priority)
        self._free_threads = asyncio.Semaphore(threads)
        self._free_slots, self._deadline_s = slots, deadline_s

    async def run(
        self, work: Callable[[], HttpResponseBase], slots: int
    ) -> HttpResponseBase | None:
        """None if the queue is full or the work is late. Cancelling drops work that waits."""
        if slots > self._free_slots:
            return None
        try:
            async with asyncio.timeout(self._deadline_s):
                await self._wait_for_a_thread(slots)
                done = asyncio.get_running_loop().run_in_executor(self._threads, work)
                # A thread cannot be stopped, so it is taken until its work ends.
                done.add_done_callback(lambda _done: self._free_threads.release())
                return await asyncio.shield(done)
        except TimeoutError:
            logger.error("Gave up on a request. The site is overloaded, or its database is hung.")
            return None

    async def _wait_for_a_thread(self, slots: int) -> None:
        self._free_slots -= slots
        try:
            await self._free_threads.acquire()
        finally:
            self._free_slots += slots


class PooledHandler(ASGIHandler):
    """Django's own handler starts a thread for each request, however many, and hops in and out."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # By the start of the path. Every busy thread competes with moves for the interpreter.
        self._pools = {
            "/readyz": Pool(threads=2, slots=100, deadline_s=4),
            "/metrics": Pool(threads=1, slots=100),
            "/matches/": Pool(threads=2, slots=1000),  # so that no crowd keeps players waiting
            "/workshop/make/": Pool(threads=1, slots=200),  # checks and imports are slow work
            "": Pool(threads=4, slots=500),
        }

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Pages are served over HTTP, not {scope['type']}.")
        try:
            with await self.read_body(receive) as spooled:
                body = spooled.read()
        except RequestAborted:
            return
        request, response = self.create_request(scope, BytesIO(body))
        if request is not None:
            response = await _unless_client_goes(self._answer(request, len(body)), receive)
        if response is not None:
            await self.send_response(response, send)

    async def _answer(self, request: Any, size: int) -> HttpResponseBase:
        if request.path == "/healthz":  # every player asks before reconnecting
            return await health.alive(request)
        pool = next(pool for start, pool in self._pools.items() if request.path.startswith(start))
        response = await pool.run(partial(self._respond, request), 1 + size // BYTES_PER_SLOT)
        return _unavailable(request) if response is None else response

    def _respond(self, request: Any) -> HttpResponseBase:
        if queue_for_write_lock not in connection.execute_wrappers:  # this thread's own
            connection.execute_wrappers.insert(0, queue_for_write_lock)
        set_script_prefix(get_script_prefix(request.scope))
        signals.request_started.send(type(self), scope=request.scope)
        response = self.get_response(request)
        response.close()  # hands PostgreSQL's connection back to its pool
        return response


async def _unless_client_goes(answering: Any, receive: Any) -> Any:
    """After the body, all that a client can do is hang up."""
    answer, hang_up = asyncio.ensure_future(answering), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([answer, hang_up], return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else None
    finally:
        answer.cancel()
        hang_up.cancel()


def _unavailable(request: HttpRequest) -> HttpResponseBase:
    if request.path == "/readyz":
        return JsonResponse({"database": "down"}, status=503)
    with translation.override(language := languages.of_request(request)):  # no middleware has run
        text = _("The site is not answering just now. Try again in a moment.")
    headers = {"Retry-After": str(RETRY_AFTER_S), "Content-Language": language}
    if request.path.startswith("/api/"):
        error = {"code": "unavailable", "message": text, "fields": {}}
        return JsonResponse(error, status=503, headers=headers)
    return HttpResponse(f"{text}\n", "text/plain; charset=utf-8", status=503, headers=headers)
