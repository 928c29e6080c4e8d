"""The rooms of this process: one for each match that has sockets here."""

import asyncio
from dataclasses import dataclass
from typing import Final, cast

from games.bots.team import Difficulty, Pace
from games.matches import log
from games.matches.fold import Fold
from games.models import Match, Player
from lobbies import presence
from lobbies.live import bot_driver
from lobbies.live.bus import WORKER, bus
from lobbies.live.database import background_db
from lobbies.live.loading import load
from lobbies.live.lookups import Found
from lobbies.live.room import Room
from lobbies.live.tasks import spawn
from lobbies.models import Round
from lobbies.notices import CHANGED

CHECKED_AT_ONCE: Final = 100  # moves are served in between


@dataclass
class _OpenRoom:
    room: Room
    pace: Pace
    difficulty: Difficulty
    is_public: bool
    users: int = 0
    table: object = None  # how its lobby or party stood when it was last looked at
    bots: asyncio.Task[None] | None = None
    refreshing: asyncio.Task[None] | None = None


class Rooms:
    def __init__(self) -> None:
        self._open: dict[str, _OpenRoom] = {}
        self._loading: dict[str, asyncio.Future[Fold]] = {}

    def __len__(self) -> int:
        return len(self._open)

    async def enter(self, match: Match, found: Found | None = None) -> Room:
        """The match's room. It stays open until each `enter` has had its `exit`."""
        if match.id not in self._open:
            loading = self._loading.get(match.id) or self._start_loading(match, found)
            fold = await asyncio.shield(loading)
            if match.id not in self._open:  # another socket may have opened it meanwhile
                room = Room(match, fold, found.seating if found else None)
                bots = cast(Pace, match.bot_pace), cast(Difficulty, match.difficulty)
                self._open[match.id] = _OpenRoom(room, *bots, match.is_public)
        return self._enter(self._open[match.id])

    def _start_loading(self, match: Match, found: Found | None) -> asyncio.Future[Fold]:
        """Once for all the sockets that arrive together."""
        has_events = found is None or found.head > 0
        loading = self._loading[match.id] = asyncio.create_task(load(match, has_events=has_events))
        loading.add_done_callback(lambda _done: self._loading.pop(match.id))
        return loading

    def enter_by_id(self, match_id: str, player: Player | None) -> Room | None:
        """Needs no query, but only works for an open room, and a visitor with every right to it."""
        opened = self._open.get(match_id)
        if opened and (opened.is_public or (player and player.pk in opened.room.seat_of)):
            return self._enter(opened)
        return None

    def _enter(self, opened: _OpenRoom) -> Room:
        opened.users += 1
        self._wake_bots(opened)
        return opened.room

    def exit(self, room: Room) -> None:
        opened = self._open[room.fold.match_id]
        opened.users -= 1
        if not opened.users:
            del self._open[room.fold.match_id]
            room.close()
            if opened.bots:
                opened.bots.cancel()

    def running(self) -> list[str]:
        return [id_ for id_, each in self._open.items() if not each.room.fold.state.status.is_over]

    def show_stall(self, stalled: bool) -> None:
        for opened in self._open.values():
            opened.room.audience.show_stall(stalled)

    async def check(self) -> None:
        """Finds what no hint brought: others' events, and who has come or gone on other workers."""
        open_rooms = list(self._open.values())
        for start in range(0, len(open_rooms), CHECKED_AT_ONCE):
            await self._check(open_rooms[start : start + CHECKED_AT_ONCE])

    async def _check(self, open_rooms: list[_OpenRoom]) -> None:
        running = [each for each in open_rooms if not each.room.fold.state.status.is_over]
        if bus.is_shared and len(running) < len(open_rooms):
            await _follow_tables(
                [each for each in open_rooms if each.room.fold.state.status.is_over]
            )
        if not running:
            return
        heads = await background_db.run(log.heads, [each.room.fold.match_id for each in running])
        partial = [each.room for each in running if each.room.seat_tracker.is_anybody_missing_here]
        if bus.is_shared and partial:
            wanted = [room.place for room in partial]
            found = await background_db.run(presence.present, wanted, besides_worker=WORKER)
            for room in partial:
                room.seat_tracker.set_elsewhere(found[room.place], room.fold.now())
        for opened in running:
            room = opened.room
            behind = heads.get(room.fold.match_id, 0) > room.fold.seq
            if (behind or room.owes_an_event()) and not _is_running(opened.refreshing):
                opened.refreshing = spawn(room.refresh(catch_up=behind))
            await room.follow_seats()
            room.audience.show_away(room.seat_tracker.shown_away(room.fold.now()))
            self._wake_bots(opened)

    def _wake_bots(self, opened: _OpenRoom) -> None:
        if opened.users and bot_driver.needs_bots(opened.room) and not _is_running(opened.bots):
            opened.bots = spawn(bot_driver.drive(opened.room, opened.pace, opened.difficulty))


async def _follow_tables(finished: list[_OpenRoom]) -> None:
    """Word of a rematch or of a party's next round is lost while Redis is down."""
    rounds = Round.objects.filter(match__in=[each.room.fold.match_id for each in finished])
    query = rounds.values_list("match", "lobby__match", "lobby__party__round", "number")
    found = {row[0]: row for row in await background_db.run(list, query)}
    for opened in finished:
        if table := found.get(opened.room.fold.match_id):
            match_id, lobbys_match, partys_round, its_round = table
            if table != opened.table and match_id != lobbys_match and partys_round != its_round:
                opened.room.audience.tell(CHANGED)
            opened.table = table


def _is_running(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done()


rooms = Rooms()
