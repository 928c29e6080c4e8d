"""One process's view of one match: decide against the cache, store, and only then tell.

No room owns its match. When another writer is first at a `seq`, the room reads what it missed
and decides again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Final

from django.db import InterfaceError, OperationalError

from games.matches import log
from games.matches.fold import Fold
from games.models import Match
from games.rules.commands import Command
from games.rules.engine import Event
from lobbies import protocol
from lobbies.live import presence
from lobbies.live.attendance import SeatTracker
from lobbies.live.audience import Audience, Socket
from lobbies.live.bus import WORKER, News, bus
from lobbies.live.database_threads import background_db, log_reader
from lobbies.live.handshake import Seating, read_seating
from lobbies.live.outage_detector import outage_detector
from lobbies.live.tasks import spawn
from lobbies.live.writer import writer
from lobbies.models import topics

logger = logging.getLogger(__name__)

RETRY_S: Final = 0.5


class Room:
    def __init__(self, match: Match, fold: Fold, seating: Seating | None = None) -> None:
        roster, self.seat_of, self.programs = seating or Seating.of(match)
        self.fold = fold
        self.kind = match.kind
        self.topic = topics.match(match.id)
        self.audience = Audience(roster)
        self.seat_tracker = SeatTracker(self.seat_of, fold.state.people)
        self._bots = fold.state.bots if self._has_everybody() else None  # as the roster has them
        self._deciding = asyncio.Lock()  # held from deciding until the row is stored or has lost
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due: int | None = None
        self._closed = False
        self._ended = asyncio.Event()
        bus.listen(self.topic, self._hear)
        outage_detector.open_matches.add(fold)

    def close(self) -> None:
        self._closed = True
        bus.forget(self.topic, self._hear)
        outage_detector.forget(self.fold)
        if self._timer:
            self._timer.cancel()

    def mark_present(self, socket: Socket) -> None:
        """Counts a socket's seat as taken, until `leave`."""
        self.seat_tracker.count_socket(socket.seat, +1, self.fold.now())

    async def join(self, socket: Socket, head: int | None = None) -> None:
        """Sends a socket that is marked present the snapshot, and from then on every event.

        `head` is the log's last `seq`, if that was read since the socket came.
        """
        async with self._deciding:
            if head is None or head > self.fold.seq:
                await self._catch_up()
            await self._store_owed_events()
            self.audience.send_snapshot(socket, self.fold)
            self.audience.add(socket)

    def leave(self, socket: Socket, silent_ms: int = 0) -> None:
        self.seat_tracker.count_socket(socket.seat, -1, self.fold.now() - silent_ms)
        self.audience.discard(socket)

    async def sync(self, socket: Socket) -> None:
        await self.refresh(catch_up=bus.is_shared)
        self.audience.send_snapshot(socket, self.fold)
        await asyncio.sleep(0)  # a burst of these would otherwise keep every other room waiting

    async def refresh(self, *, catch_up: bool) -> None:
        """Stores what the clock and absences owe, after reading others' events if asked."""
        async with self._deciding:
            if catch_up:
                await self._retry_through_outage(self._catch_up)
            await self._retry_through_outage(self._store_owed_events)

    async def until_over(self) -> None:
        if not self.fold.state.status.is_over:
            await self._ended.wait()

    async def follow_seats(self) -> None:
        if self.fold.state.bots != self._bots:
            await self.read_seats()

    async def read_seats(self) -> None:
        """A seat may pass between a bot and a person, or from a guest to their account."""
        state = self.fold.state
        seating = await background_db.run(read_seating, self.fold.match_id)
        self._bots = state.bots
        self.seat_of |= seating.seat_of
        self.programs = seating.programs
        self.seat_tracker.set_people(state.people, self.fold.now())
        self.audience.show_roster(seating.roster)

    def _has_everybody(self) -> bool:
        return {*self.fold.state.people} <= {*self.seat_of.values()}

    def owes_an_event(self) -> bool:
        return not self._deciding.locked() and self._owed(self.fold.now()) is not None

    async def play(self, socket: Socket, seat: int, message: protocol.CommandMessage) -> None:
        async with self._deciding:
            await self._retry_through_outage(
                partial(self._answer, socket, seat, message, self.fold.seq)
            )

    async def play_bots(self, command_id: str, commands: Sequence[tuple[int, Command]]) -> None:
        """Never retries: if another worker was first, it has made this slot's move."""
        async with self._deciding:
            if self.has_bots_answered(command_id):
                return
            for seat, command in commands:
                now = await self._store_owed_events()
                state = self.fold.state
                if seat in state.bots | state.covered and not self.fold.answer_to(seat, command_id):
                    result = self.fold.engine.decide(state, seat, command, now)
                    if isinstance(result, Event) and not await self._commit(result, command_id):
                        return

    def has_bots_answered(self, command_id: str) -> bool:
        state = self.fold.state
        return any(self.fold.answer_to(seat, command_id) for seat in state.bots | state.covered)

    async def _answer(
        self, socket: Socket, seat: int, message: protocol.CommandMessage, known: int
    ) -> None:
        fold = self.fold
        may_be_behind = bus.is_shared or (message.seen or 0) > fold.seq
        while True:
            now = await self._store_owed_events()
            if seq := fold.answer_to(seat, message.id):
                if seq <= known:  # otherwise catching up has just sent it
                    socket.push(await log_reader.run(log.read, fold.match_id, seq))
                return
            result = fold.engine.decide(fold.state, seat, message, now)
            if isinstance(result, Event):
                if fold.engine.allow_for_lag:
                    result = fold.engine.allow_for_lag(fold.state, result, socket.round_trip_ms)
                if await self._commit(result, message.id):
                    return
            elif may_be_behind:
                may_be_behind = False
                await self._catch_up()
            else:
                socket.refuse(message.id, result)
                return

    def _owed(self, now: int) -> Event[Any] | None:
        fold, attendance = self.fold, self.seat_tracker.attendance(now)
        return fold.cut_off(now) or fold.engine.tick(fold.state, now, attendance)

    async def _store_owed_events(self) -> int:
        """Stores every event that is owed, and gives a time at which none is."""
        unconfirmed = bus.is_shared
        while True:
            now = self.fold.now()
            event = self._owed(now)
            if event is None:
                if self._timer_due is None:  # each event sets it too
                    self._set_timer()
                return now
            if unconfirmed:
                # Acting on old news of who is here, two workers would undo each other's events.
                unconfirmed = False
                found = await log_reader.run(presence.present, [self.topic], besides_worker=WORKER)
                self.seat_tracker.set_elsewhere(found[self.topic], self.fold.now())
            else:
                await self._commit(event, None)

    async def _commit(self, event: Event[Any], command_id: str | None) -> bool:
        row = self.fold.propose(event, command_id)
        if not await writer.store(row):
            await self._catch_up()
            return False
        self.fold.accept(row)
        self._show(row.body)
        bus.tell_other_workers(self.topic, News(row.body, row.entry.seq))
        return True

    async def _catch_up(self) -> None:
        for body in await log_reader.run(log.tail, self.fold.match_id, self.fold.seq):
            self._take(body)

    def _take(self, body: str) -> None:
        self.fold.take(body)
        self._show(body)

    def _show(self, body: str) -> None:
        self.audience.broadcast(body)
        self._set_timer()
        if self.fold.state.status.is_over:
            self._ended.set()

    async def _retry_through_outage(self, work: Callable[[], Awaitable[object]]) -> None:
        """Waits out a database failure. A refusal could be a lie: the commit may have landed."""
        failed = False
        while not self._closed:
            try:
                if failed:
                    await self._catch_up()
                await work()
            except (OperationalError, InterfaceError) as error:
                if not failed:
                    logger.warning("Match %s waits for the database: %s", self.fold.match_id, error)
                failed = True
                self.audience.show_stall(True)
                await asyncio.sleep(RETRY_S)
            else:
                self.audience.show_stall(False)  # perhaps said for a socket that has since gone
                return

    def _hear(self, news: News) -> None:
        if news.seq is None:
            self.audience.tell(news)
        elif news.seq > self.fold.seq:
            spawn(self._take_hint(news.seq, news.frame))

    async def _take_hint(self, seq: int, body: str) -> None:
        async with self._deciding:
            if seq == self.fold.seq + 1:
                self._take(body)
            elif seq > self.fold.seq:
                await self._catch_up()

    def _set_timer(self) -> None:
        due = self.fold.engine.due(self.fold.state)
        if due == self._timer_due or self._closed:
            return
        if self._timer:
            self._timer.cancel()
        self._timer_due = due
        if due is not None:
            delay = (due - self.fold.now() + 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(delay, self._on_timer)

    def _on_timer(self) -> None:
        self._timer_due = None  # so that it is set again if it rang early
        spawn(self.refresh(catch_up=False))
