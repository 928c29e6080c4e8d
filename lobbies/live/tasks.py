"""Background work that must neither be forgotten nor fail in silence."""

import asyncio
import contextvars
import logging
import os
import sys
from collections.abc import Awaitable, Callable, Coroutine
from threading import get_native_id
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)
_running: set[asyncio.Task[None]] = set()  # the loop holds only weak references


def lower_thread_priority() -> None:
    """So that a busy core serves moves first."""
    if sys.platform == "linux":  # elsewhere a thread has no priority of its own
        main_thread = os.getpriority(os.PRIO_PROCESS, os.getpid())
        os.setpriority(os.PRIO_PROCESS, get_native_id(), main_thread + 10)


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Runs work that outlives the request or socket that set it off."""
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        _report(error)


def _report(error: BaseException) -> None:
    if isinstance(error, Error):
        logger.warning("The database failed: %s", error)
    else:
        logger.error("Background work failed", exc_info=error)


async def every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await work()
        except Exception as error:
            _report(error)
