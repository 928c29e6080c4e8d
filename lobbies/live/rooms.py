"""The rooms of this process: one for each match that has sockets here."""

import asyncio
from dataclasses import dataclass
from typing import Final, cast

from django.db.models import F

from games.bots.team import Difficulty, Pace
from games.matches import checkpoints, log
from games.matches.fold import Fold
from games.models import Match, Player
from lobbies.live import bot_driver, presence
from lobbies.live.broadcasts import CHANGED
from lobbies.live.bus import WORKER, bus
from lobbies.live.database_threads import background_db
from lobbies.live.handshake import MatchVisit
from lobbies.live.loading import load
from lobbies.live.room import Room
from lobbies.live.tasks import spawn
from lobbies.models import LobbyMatch, PartyTable

CHECKED_AT_ONCE: Final = 100  # moves are served in between
EVENT_BYTES: Final = 250  # a row of the log, with its key


@dataclass
class _OpenRoom:
    room: Room
    pace: Pace
    difficulty: Difficulty
    is_public: bool
    charged_seq: int
    users: int = 0
    successor: object = None  # what its table had moved on to, when that was last looked at
    bots: asyncio.Task[None] | None = None
    refreshing: asyncio.Task[None] | None = None


class Rooms:
    def __init__(self) -> None:
        self._open: dict[str, _OpenRoom] = {}
        self._loading: dict[str, asyncio.Future[Fold]] = {}
        self._is_stalled = False

    def __len__(self) -> int:
        return len(self._open)

    async def enter(self, match: Match, found: MatchVisit | None = None) -> Room:
        """The match's room. It stays open until each `enter` has had its `exit`."""
        if match.id not in self._open:
            loading = self._loading.get(match.id) or self._start_loading(match, found)
            fold = await asyncio.shield(loading)
            if match.id not in self._open:  # another socket may have opened it meanwhile
                room = Room(match, fold, found.seating if found else None)
                bots = cast(Pace, match.bot_pace), cast(Difficulty, match.difficulty)
                self._open[match.id] = _OpenRoom(room, *bots, match.is_public, fold.seq)
        return self._enter(self._open[match.id])

    def _start_loading(self, match: Match, found: MatchVisit | None) -> asyncio.Future[Fold]:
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

    def note_growth(self, room: Room) -> None:
        """Charges new events, bots' too, to the players' addresses, and leaves a checkpoint."""
        opened = self._open.get(room.fold.match_id)
        if opened and opened.room is room and room.fold.seq > opened.charged_seq:
            room.audience.charge_players((room.fold.seq - opened.charged_seq) * EVENT_BYTES)
            opened.charged_seq = room.fold.seq
            checkpoints.save(room.fold)

    def exit(self, room: Room) -> None:
        opened = self._open[room.fold.match_id]
        opened.users -= 1
        if not opened.users:
            del self._open[room.fold.match_id]
            room.close()
            if opened.bots:
                opened.bots.cancel()

    def show_stall(self, stalled: bool) -> None:
        if stalled or self._is_stalled:
            for opened in self._open.values():
                opened.room.audience.show_stall(stalled)
        self._is_stalled = stalled

    async def check(self) -> None:
        """Finds what no hint brought: others' events, and who has come or gone on other workers."""
        open_rooms = list(self._open.values())
        for start in range(0, len(open_rooms), CHECKED_AT_ONCE):
            await self._check(open_rooms[start : start + CHECKED_AT_ONCE])

    async def _check(self, open_rooms: list[_OpenRoom]) -> None:
        for opened in open_rooms:
            self.note_growth(opened.room)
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
            wanted = [room.topic for room in partial]
            found = await background_db.run(presence.present, wanted, besides_worker=WORKER)
            for room in partial:
                room.seat_tracker.set_elsewhere(found[room.topic], room.fold.now())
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
    match_ids = [each.room.fold.match_id for each in finished]
    successors = await background_db.run(_successors, match_ids)
    for opened in finished:
        successor = successors.get(opened.room.fold.match_id)
        if successor != opened.successor:
            opened.room.audience.tell(CHANGED)
        opened.successor = successor


def _successors(match_ids: list[str]) -> dict[str, object]:
    """For each match whose table has moved on: its lobby's latest match, or its party's round."""
    in_lobbies = LobbyMatch.objects.filter(match__in=match_ids).exclude(lobby__match=F("match"))
    in_parties = PartyTable.objects.filter(match__in=match_ids, round__lt=F("party__round"))
    found: dict[str, object] = dict(in_lobbies.values_list("match", "lobby__match"))
    return found | dict(in_parties.values_list("match", "party__round"))


def _is_running(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done()


rooms = Rooms()
