"""`/ws/matches/ID/`: play or watch a match."""

import time

from django.utils.translation import gettext_noop as _

from games.matches.access import may_watch
from games.models import Match, Player
from games.rules.commands import Refusal
from games.rules.engine import Status
from lobbies import chat, metrics, places, protocol
from lobbies.consumers.base import LiveConsumer
from lobbies.live.bus import News, bus
from lobbies.live.database import background_db
from lobbies.live.room import Room
from lobbies.live.rooms import rooms


def _find_match(match_id: str, player: Player | None, by_token: bool) -> Match | None:
    match = Match.objects.with_seats().filter(pk=match_id).first()
    if match is None or not may_watch(match, player):
        return None
    if by_token and not match.is_over:
        match.seats.filter(player=player, status=Status.PLAYING).update(by_token=True)
    return match


class MatchConsumer(LiveConsumer):
    seat: int | None = None
    room: Room
    _match: Match | None = None
    _entered = False
    # A private match's id becomes public with its result. Its chat and its rematch do not.
    _is_outsider = False

    async def find(self) -> bool:
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        by_token = self.credentials.token is not None
        self.place = places.match(match_id)
        if not by_token and (room := rooms.enter_by_id(match_id, self.player)):
            self.room, self._entered = room, True
        else:
            self._match = await background_db.run(_find_match, match_id, self.player, by_token)
        return self._entered or self._match is not None

    async def open(self) -> None:
        is_closed = False
        if self._match:
            self.room, self._entered = await rooms.enter(self._match), True
            is_closed = self._match.is_over and not self._match.is_public
            self._match = None  # it holds a copy of the tile set
        self.seat = self.room.seat_of.get(self.player.pk) if self.player else None
        self._is_outsider = is_closed and self.seat is None
        self.room.mark_present(self)
        history = []
        if self.seat is not None:
            await self.attend()
            history = await background_db.run(chat.history, self.place, self.player)
        await self.room.join(self)
        for frame in history:
            self.push(frame)

    def release(self) -> None:
        if self._entered:
            self.room.leave(self)
            rooms.exit(self.room)

    async def handle(self, message: protocol.CommandMessage | protocol.Sync) -> None:
        if isinstance(message, protocol.Sync):
            await self.room.sync(self)
        elif self.seat is None:
            refusal = Refusal("not_your_action", _("You are watching, not playing."))
            self.push(protocol.rejection(message.id, refusal))
        else:
            read_at = time.perf_counter()
            await self.room.play(self, self.seat, message)
            metrics.MOVE_SECONDS.observe(time.perf_counter() - read_at)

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
        return await background_db.run(chat.post, self.place, author, say, kept_from)

    def hear(self, news: News) -> None:
        if not self._is_outsider:
            super().hear(news)

    def heartbeat(self) -> protocol.Heartbeat:
        return protocol.Heartbeat(self.room.fold.now(), self.room.fold.seq)
