"""A line for the database: what arrives while one batch is worked on goes in the next."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Final, Generic, TypeVar

from django.db import InterfaceError, OperationalError

from lobbies.live.database_threads import background_db
from lobbies.live.tasks import spawn

QuestionT = TypeVar("QuestionT")
AnswerT = TypeVar("AnswerT")

MAX_WAITING: Final = 5000  # about as many as are served before a handshake times out


class LineFullError(Exception):
    pass


class Batches(Generic[QuestionT, AnswerT]):
    """`work` answers a list of questions in order, in a database thread."""

    def __init__(self, work: Callable[[list[QuestionT]], Sequence[AnswerT]], size: int) -> None:
        self._work, self._size = work, size
        self._waiting: dict[asyncio.Future[AnswerT], QuestionT] = {}
        self._is_busy = False

    async def ask(self, question: QuestionT) -> AnswerT:
        """A caller that is cancelled leaves the line, and its work is not done."""
        if len(self._waiting) >= MAX_WAITING:
            raise LineFullError
        answer: asyncio.Future[AnswerT] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = question
        if not self._is_busy:
            self._is_busy = True
            spawn(self._drain())
        try:
            return await answer
        finally:
            self._waiting.pop(answer, None)

    async def _drain(self) -> None:
        try:
            while first := list(islice(self._waiting, self._size)):
                await self._serve({answer: self._waiting.pop(answer) for answer in first})
        finally:
            self._is_busy = False

    async def _serve(self, batch: dict[asyncio.Future[AnswerT], QuestionT]) -> None:
        try:
            results = await background_db.run(self._work, list(batch.values()))
        except Exception as error:
            is_an_outage = isinstance(error, OperationalError | InterfaceError)
            for answer, question in batch.items():
                if len(batch) > 1 and not is_an_outage:  # one bad question must not fail the rest
                    await self._serve({answer: question})
                elif not answer.done():
                    answer.set_exception(error)
        else:
            for answer, result in zip(batch, results, strict=True):
                if not answer.done():
                    answer.set_result(result)
