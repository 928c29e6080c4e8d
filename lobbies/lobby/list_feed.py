"""Keeps the list of lobbies fresh for all who have it open: read once, drawn once a language."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import msgspec

from lobbies.live.bus import News
from lobbies.live.database_threads import background_db
from lobbies.live.pacing import Pacer, Push
from lobbies.lobby import listing
from lobbies.lobby.listing import Listed

PAUSE_S: Final = 0.5  # between two turns, so a flurry of changes costs no more than one
TOLD_AT_ONCE: Final = 50  # moves are served in between
FETCHES_PER_SECOND: Final = 20

ViewerGroup = tuple[str, bool]  # a language, and whether they have had the list before


class Lobbies(msgspec.Struct, tag="lobbies"):
    codes: list[str]  # all that are listed, in order
    html: dict[str, str]  # the rows that are new or have changed


class ListFeed:
    """A viewer gets the rows that have changed. Anybody else gets `changed`, and fetches them."""

    def __init__(self, draw: Callable[[Listed, str], str]) -> None:
        """`draw` gives a row's HTML in a language."""
        self._draw = draw
        self._viewers: dict[Push, ViewerGroup] = {}
        self._fetchers: set[Push] = set()
        self._pacer = Pacer(FETCHES_PER_SECOND)
        self._rows: list[Listed] = []  # as the viewers have them
        self._has_changed = False
        self._is_due = asyncio.Event()

    def add(self, push: Push, language: str | None) -> None:
        if language is None:
            self._fetchers.add(push)
        else:
            self._viewers[push] = (language, False)
            self._is_due.set()

    def remove(self, push: Push) -> None:
        self._viewers.pop(push, None)
        self._fetchers.discard(push)
        self._pacer.forget(push)

    def hear(self, _news: News) -> None:
        listing.note_change()  # also for our own change, which may have been read uncommitted
        if self._viewers or self._fetchers:
            self._has_changed = True
            self._is_due.set()

    async def turn(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_due.wait(), listing.KEPT_S)
        self._is_due.clear()
        viewers, has_changed, self._has_changed = dict(self._viewers), self._has_changed, False
        if not (viewers or has_changed):
            return
        self._rows, frames = await background_db.run(self._frames, set(viewers.values()))
        if has_changed:
            self._pacer.tell(self._fetchers)
        told = [(push, group) for push, group in viewers.items() if group in frames]
        for count, (push, group) in enumerate(told, 1):
            if push in self._viewers:
                self._viewers[push] = (group[0], True)
                push(frames[group])
            if count % TOLD_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _frames(self, groups: set[ViewerGroup]) -> tuple[list[Listed], dict[ViewerGroup, str]]:
        rows, frames = listing.listed(), {}
        for language, has_had_it in groups:
            if not has_had_it or rows != self._rows:
                known = set(self._rows if has_had_it else ())
                html = {row.code: self._draw(row, language) for row in rows if row not in known}
                message = Lobbies([row.code for row in rows], html)
                frames[language, has_had_it] = msgspec.json.encode(message).decode()
        return rows, frames
