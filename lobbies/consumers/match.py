"""`/ws/matches/ID/`: play or watch a match."""

import asyncio
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import Final, cast

from django.db import Error
from django.http import QueryDict
from django.utils.translation import gettext_noop as _

from games.models import Player
from games.rules.commands import Refusal
from games.rules.engine import Status
from lobbies import protocol
from lobbies.consumers.base import TOO_FAST, LiveConsumer
from lobbies.consumers.round_trip import ROUND_TRIP, RoundTripMeter
from lobbies.live import handshake, metrics
from lobbies.live.announcing import after_announcing
from lobbies.live.batches import Batches, LineFullError
from lobbies.live.broadcasts import CHANGED
from lobbies.live.bus import News, bus
from lobbies.live.database_threads import background_db
from lobbies.live.handshake import MatchVisit
from lobbies.live.room import Room
from lobbies.live.rooms import rooms
from lobbies.live.tasks import spawn
from lobbies.live.token_bucket import TokenBucket
from lobbies.lobby import actions
from lobbies.models import topics
from lobbies.social import chat
from lobbies.tables import access, leaving

MISSED_PULSES: Final = 3
LARGEST_TABLE: Final = 9
AIMS_PER_SECOND: Final = 10
NOT_A_MOVE: Final = Refusal("blocked", _("You can only aim at a move that you can make."))

DrawResult = Callable[[str, Player | None, str], str]  # a match's id, the viewer and a language

_matches = Batches(handshake.read_matches, size=50)


class MatchConsumer(LiveConsumer):
    seat: int | None = None
    room: Room
    _found: MatchVisit | None = None
    _entered = False
    # A private match's id becomes public with its result. Its chat and its rematch do not.
    _is_outsider = False
    _silence: asyncio.TimerHandle | None = None
    _silent_ms = 0
    _meter: RoundTripMeter | None = None
    _result_sender: asyncio.Task[None] | None = None

    def __init__(self, draw_result: DrawResult) -> None:
        super().__init__()
        self._draw_result = draw_result

    @cached_property
    def _aims(self) -> TokenBucket:
        return TokenBucket(AIMS_PER_SECOND, 2 * AIMS_PER_SECOND)

    @property
    def _match_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["match_id"])

    async def find(self) -> bool:
        self.topic = topics.match(self._match_id)
        if self.player is None and (room := rooms.enter_by_id(self._match_id, None)):
            self.room, self._entered = room, True
            return True
        match = await self.wait_in(_matches, self._match_id)
        if match is None:
            return False
        by_token = self.credentials.token is not None
        if by_token or not handshake.is_seated(match, self.player):
            is_admitted = partial(handshake.admits, match, self.player, by_token=by_token)
            if not await self.in_turn(is_admitted):
                return False
        self._found = MatchVisit.of(match)
        return True

    async def open(self) -> None:
        found, self._found = self._found, None  # it holds a copy of the tile set
        history = await self._enter(found) if found else []
        self._measure_round_trip()
        await self.room.join(self, found.head if found else None)
        for frame in history:
            self.push(frame)
        if self.is_screen:
            bus.listen(topics.screens(self._match_id), self.hear)
        if not self.room.kind.lobby and "result" in QueryDict(self.scope["query_string"]):
            self._result_sender = spawn(self._send_result())

    async def _send_result(self) -> None:
        """Spares the page a request. A table's result keeps changing, so its pages fetch theirs."""
        await self.room.until_over()
        draw = partial(self._draw_result, self._match_id, self.player, self.language)
        try:
            self.push(protocol.encode(protocol.Result(await after_announcing.ask(draw))))
        except (Error, LineFullError):
            self._outbox.close(protocol.CLOSE_TRY_AGAIN)  # the next socket is sent it

    def _measure_round_trip(self) -> None:
        """The first ping goes ahead of the snapshot, so its answer is here before any step."""
        fold, extension = self.room.fold, (self.scope.get("extensions") or {}).get(ROUND_TRIP)
        is_timed = fold.engine.allow_for_lag and not fold.state.status.is_over
        if extension and is_timed and self.seat is not None:
            self._meter = cast(RoundTripMeter, extension["meter"])
            self._meter.measure()

    @property
    def round_trip_ms(self) -> int:
        return self._meter.ms if self._meter else 0

    async def _enter(self, found: MatchVisit) -> list[str]:
        """Puts the visitor in the room, and gives the chat that they have missed."""
        self.room, self._entered = await rooms.enter(found.match, found), True
        if self.player and self.player.pk in found.seating.seat_of:
            if self.player.pk not in self.room.seat_of:  # they have just got their seat
                await self.room.refresh(catch_up=True)
                await self.room.read_seats()
            elif found.seating.programs - self.room.programs:
                await self.room.read_seats()
            self.seat = self.room.seat_of.get(self.player.pk)
        self.room.mark_present(self)
        if self.seat is not None or await self._is_at_its_table():
            await self.attend()
            self._announce_presence()
        else:
            self._is_outsider = found.match.is_over and not found.match.is_public
        if self.seat is None or not found.has_chat:
            return []
        return await background_db.run(chat.match_history, self._match_id, self.player)

    async def _is_at_its_table(self) -> bool:
        if self.player is None:
            return False
        return await background_db.run(_is_at_table_of, self._match_id, self.player)

    def release(self) -> None:
        if self._result_sender:
            self._result_sender.cancel()
        if self._silence:
            self._silence.cancel()
        if self.is_screen:
            bus.forget(topics.screens(self._match_id), self.hear)
        if self._entered:
            rooms.note_growth(self.room)
            self.room.leave(self, self._silent_ms)
            rooms.exit(self.room)

    async def departed(self) -> None:
        state = self.room.fold.state
        if state.seats == 1 and state.status.is_over:
            return  # nobody waits for the word, so it goes with the next that is written
        await super().departed()
        self._announce_presence()

    def _announce_presence(self) -> None:
        """A table's result shows who is in for the next match. A party's large race does not."""
        state = self.room.fold.state
        if self._attended and state.status.is_over and 1 < state.seats <= LARGEST_TABLE:
            bus.publish(self.topic, CHANGED)

    def expect_pulse(self, within_ms: int) -> None:
        if self._silence:
            self._silence.cancel()
        wait_ms = within_ms * MISSED_PULSES
        if self.seat is not None:
            loop = asyncio.get_running_loop()
            self._silence = loop.call_later(wait_ms / 1000, self._on_silence, wait_ms)

    def _on_silence(self, silent_ms: int) -> None:
        """The player has been away since their last sign of life, not since it was missed."""
        if not (self._is_busy or self.room.fold.state.status.is_over):
            self._silent_ms = silent_ms
            self.drop()

    async def handle(self, message: protocol.MatchMessage) -> None:
        if isinstance(message, protocol.Sync):
            await self.room.sync(self)
        elif self.seat is None or self._has_left(self.seat, message.id):
            refusal = Refusal("not_your_action", _("You are watching, not playing."))
            self.refuse(message.id, refusal)
        elif isinstance(message, protocol.Point):
            await self._point(self.seat, message)
        elif isinstance(message, protocol.Aim):
            await self._aim(self.seat, message)
        else:
            read_at = time.perf_counter()
            await self.room.play(self, self.seat, message)
            metrics.MOVE_SECONDS.observe(time.perf_counter() - read_at)
            if self.player and isinstance(message, protocol.Leave):
                fold = self.room.fold
                was_playing = fold.answer_to(self.seat, message.id) is not None
                if fold.state.seats > 1:
                    await background_db.run(_follow_leave, fold.match_id, self.player, was_playing)

    async def _point(self, seat: int, point: protocol.Point) -> None:
        """Like talk, it is passed on and not logged."""
        refusal = None if self._chat.spend() else TOO_FAST
        if not refusal:
            await self.room.refresh(catch_up=bus.is_shared)
            refusal = self.room.fold.engine.refuse_pointing(self.room.fold.state, point.at)
        if refusal:
            self.refuse(point.id, refusal)
        else:
            pointed = protocol.Pointed(point.id, seat, point.at)
            bus.publish(self.topic, News(protocol.encode(pointed)))

    async def _aim(self, seat: int, aim: protocol.Aim) -> None:
        """It is not logged. So that it is no way to talk, only shared screens are told."""
        if not self._aims.spend():
            return self.refuse(aim.id, TOO_FAST)
        await self.room.refresh(catch_up=bus.is_shared)
        fold = self.room.fold
        if aim.act and aim.act not in fold.engine.aimable(fold.state, seat, fold.now()):
            return self.refuse(aim.id, NOT_A_MOVE)
        aimed = protocol.encode(protocol.Aimed(aim.id, seat, aim.act))
        bus.publish(topics.screens(fold.match_id), News(aimed))
        return self.push(aimed)

    def _has_left(self, seat: int, command_id: str) -> bool:
        """The seat is a bot's now. Only a command that is sent again still gets its answer."""
        fold = self.room.fold
        return seat in fold.state.bots and not fold.answer_to(seat, command_id)

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        if self._is_outsider:
            return Refusal("not_your_action", _("This chat is for those who were in the match."))
        await self.room.refresh(catch_up=bus.is_shared)
        fold, kept_from = self.room.fold, None
        if self.seat is not None:
            if refusal := fold.engine.refuse_chat(fold.state, say.text):
                return refusal
        elif fold.state.status is Status.PLAYING:
            kept_from = fold.match_id
        return await background_db.run(chat.post_in_match, fold.match_id, author, say, kept_from)

    def hear(self, news: News) -> None:
        if not self._is_outsider:
            super().hear(news)

    def heartbeat(self) -> protocol.Heartbeat:
        return protocol.Heartbeat(self.room.fold.now(), self.room.fold.seq)


def _is_at_table_of(match_id: str, player: Player) -> bool:
    gathering = access.gathering_of(match_id)
    return gathering is not None and access.role_of(gathering, player).is_in


def _follow_leave(match_id: str, player: Player, was_playing: bool) -> None:
    leaving.note_departure(match_id, player, was_playing)
    actions.leave_with_match(match_id, player)
