"""Tables of players who race, resend and reconnect, through the real protocol."""

import asyncio
import itertools
import json
from contextlib import suppress
from random import Random

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.rules.grid import DIRECTIONS
from tests.cluster.faults.record import Board, Record

MAX_UNANSWERED = 2
THINK_S = 0.05
# Green comes up most, so that players often race for one hero.
HEROES = ("green", "green", "green", "yellow", "orange", "purple")


class Player:
    """Plays one seat of one match to its end."""

    def __init__(self, table, client, match_id, seat):
        self.table, self.client = table, client
        self.random = Random(table.random.random())
        self.record = Record(match_id, seat)
        self.ids = (f"m{number}" for number in itertools.count())
        self.unanswered = {}
        self.last_accepted = None
        self.walls = set()
        self.socket = self.board = None

    async def play(self):
        while not (self.board and self.board.is_over and not self.unanswered):
            with suppress(OSError, WebSocketException):
                await self._connection()
            await asyncio.sleep(self.random.uniform(0.1, 0.3))  # as a browser does

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def _connection(self):
        door = self.table.door
        url = f"{door.socket_url}/ws/matches/{self.record.match_id}/"
        options = {"additional_headers": self.client.headers, "proxy": None, "max_queue": None}
        async with connect(url, ssl=self.table.tls, **options) as self.socket:
            while (snapshot := json.loads(await self.socket.recv()))["type"] != "snapshot":
                pass
            self.board = Board.of(snapshot["seq"], snapshot["state"])
            self.record.boards.append(self.board)
            for command in list(self.unanswered.values()):
                await self._resend(command)
            moving = asyncio.create_task(self._move(snapshot["state"].get("hands")))
            try:
                while not self.board.is_over or self.unanswered:
                    self._hear(await self.socket.recv())
            finally:
                moving.cancel()

    def _hear(self, text):
        frame, record = json.loads(text), self.record
        if frame["type"] == "rejected":
            record.refused[frame["id"]] = frame["code"]
            command = self.unanswered.pop(frame["id"], None)
            if command and frame["code"] == "blocked":
                self.walls.add((*command["from"], command["action"]))
        elif frame["type"] == "event":
            record.events.append((frame["seq"], text))
            if frame["seq"] > self.board.seq + 1:
                record.gaps.append(frame["seq"])
            if frame["seq"] > self.board.seq:
                self.board.take(frame)
            if frame["seat"] == record.seat and frame["id"] in self.unanswered:
                self.last_accepted = self.unanswered.pop(frame["id"])
                record.acknowledged.add(frame["id"])
                self.table.moves += 1

    async def _move(self, hands):
        seat = self.record.seat
        directions = [each for each in DIRECTIONS if hands is None or each in hands[seat]]
        with suppress(OSError, WebSocketException):
            while True:
                await asyncio.sleep(self.random.uniform(0, 2 * THINK_S))
                if self.board.status != "playing" or len(self.unanswered) >= MAX_UNANSWERED:
                    continue
                if self.last_accepted and self.random.random() < 0.03:
                    await self._resend(self.last_accepted)
                elif command := self._choose(directions, HEROES if hands else [seat]):
                    self.unanswered[command["id"]] = command
                    await self.socket.send(json.dumps(command))

    def _choose(self, directions, pieces):
        choices = [
            (piece, direction)
            for piece, direction in itertools.product(pieces, directions)
            if (*self.board.pieces[piece], direction) not in self.walls
        ]
        if not choices:
            return None
        piece, direction = self.random.choice(choices)
        command = {"type": "act", "id": next(self.ids), "action": direction, "seen": self.board.seq}
        return command | {
            "from": self.board.pieces[piece],
            "hero": piece if piece in HEROES else None,
        }

    async def _resend(self, command):
        self.record.resent += 1
        await self.socket.send(json.dumps(command))


class Table:
    """Friends in one lobby, who play one match after another until it is `closing`."""

    def __init__(self, door, clients, seed, **options):
        self.door, self.clients, self.random = door, clients, Random(seed)
        self.tls = getattr(door, "tls", None)
        self.code = clients[0].post("lobbies/", private=True, **options)["code"]
        for friend in clients[1:]:
            friend.post(f"lobbies/{self.code}/join/")
        self.records, self.players = [], []
        self.moves = 0
        self.closing = False

    async def play(self):
        match_id = None
        while not self.closing:
            match_id = await self._start_after(match_id)
            self.players = [
                Player(self, client, match_id, seat) for seat, client in enumerate(self.clients)
            ]
            self.records += [player.record for player in self.players]
            await asyncio.gather(*(player.play() for player in self.players))

    async def _start_after(self, last_match):
        """A start whose answer was lost may have happened, so the lobby is asked."""
        lobby = f"{self.door.url}/api/v1/lobbies/{self.code}/"
        options = {"verify": self.tls or False, "trust_env": False, "timeout": 30}
        async with httpx.AsyncClient(headers=self.clients[0].headers, **options) as http:
            while True:
                with suppress(httpx.HTTPError):
                    match_id = (await http.get(lobby)).raise_for_status().json()["last_match"]
                    if match_id != last_match:
                        return match_id
                    return (await http.post(f"{lobby}start/")).raise_for_status().json()["match"]
                await asyncio.sleep(0.3)
