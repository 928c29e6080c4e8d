"""Database threads for live play, apart from those of pages, so that no page delays a move."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """Each thread keeps one connection, and opens another after a failure."""

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        def guarded() -> T:
            try:
                return work(*args, **kwargs)
            except Error:
                connection.close()
                raise

        return asyncio.get_running_loop().run_in_executor(self._executor, guarded)


# Catching up is on the path of a move; signing in, presence, chat and sweeping are not.
log_reader = DatabaseThreads("log-reader", 1)
log_writer = DatabaseThreads("log-writer", 1)
errands = DatabaseThreads("errands", 2)
