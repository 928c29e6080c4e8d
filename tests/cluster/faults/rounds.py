"""Plays matches, injects faults one after another, and has the records checked."""

import asyncio
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import NamedTuple

from lobbies.live.presence import LEASE
from tests.cluster.cluster import NO_LIMITS, UVICORN, Cluster, at_once
from tests.cluster.faults import checker
from tests.cluster.faults.players import Table
from tests.cluster.nginx import Nginx
from tests.support.faults import frozen, postgres_full, writes_fail
from tests.support.services import Postgres
from tests.support.site import Site, migrated_database

PATIENCE_S = 120


class Report(NamedTuple):
    faults: Counter
    matches: int
    acknowledged: int
    refused: Counter
    resent: int
    connections: int
    problems: list


class Stage(NamedTuple):
    door: object  # where clients connect
    sites: list
    faults: dict  # by name; each takes a `Random`, breaks something, and brings it back


def _bounce(service, random):
    service.stop()
    time.sleep(random.uniform(0, 1))
    service.start()


def _endure(fault, random):
    """Now and then for longer than the 5 s after which the site acts on an outage."""
    with fault:
        time.sleep(random.choice([1, 2, 7]))


def _restart(sites, _random):
    at_once(*(partial(site.stop, signal.SIGTERM) for site in sites))
    at_once(*(site.start for site in sites))


@contextmanager
def production(folder):
    """PostgreSQL, Redis, and two workers behind nginx."""
    with ExitStack() as stack:
        postgres = Postgres()
        stack.callback(postgres.remove)
        nginx = stack.enter_context(Nginx(folder))
        cluster = Cluster(folder, migrated_database(postgres), (UVICORN, UVICORN), **nginx.settings)
        sites = stack.enter_context(cluster).sites
        nginx.start(sites)
        faults = {
            "kill a worker": lambda random: _bounce(random.choice(sites), random),
            "restart all workers": partial(_restart, sites),
            "kill Redis": partial(_bounce, cluster.redis),
            "crash PostgreSQL": partial(_bounce, postgres),
            "freeze a worker": lambda random: _endure(frozen(random.choice(sites).process), random),
            "freeze Redis": lambda random: _endure(frozen(cluster.redis.process), random),
            "freeze PostgreSQL": lambda random: _endure(frozen(postgres.process), random),
            "fill the disk": lambda random: _endure(postgres_full(sites[0]), random),
        }
        yield Stage(nginx, sites, faults)


@contextmanager
def one_process(folder, **options):
    """The default: daphne on SQLite."""
    with Site(folder, **options, **NO_LIMITS) as site:
        faults = {
            "kill a worker": partial(_bounce, site),
            "freeze a worker": lambda random: _endure(frozen(site.process), random),
            "fill the disk": lambda random: _endure(writes_fail(site), random),
        }
        yield Stage(site, [site], faults)


class Round:
    """The seed fixes the faults and their order. Deals and timing differ from run to run."""

    def __init__(self, stage, seed, tables, clock_seconds):
        self.stage, self.random = stage, Random(seed)
        self.injected = Counter()
        mall = {"game": "mall", "clock_seconds": clock_seconds}
        self.tables = [
            Table(
                stage.door,
                [stage.door.sign_up() for _ in range(3)],
                self.random.random(),
                **({"game": "race"} if number % 4 == 1 else mall),
            )
            for number in range(tables)
        ]

    @property
    def moves(self):
        return sum(table.moves for table in self.tables)

    def run(self, faults, moves, progress=lambda _line: None):
        asyncio.run(self._play(faults, moves, progress))
        left_at = time.monotonic()
        records = [record for table in self.tables for record in table.records]
        problems = list(checker.problems(self.stage.sites[0], records))
        return Report(
            faults=self.injected,
            matches=len({record.match_id for record in records}),
            acknowledged=sum(len(record.acknowledged) for record in records),
            refused=Counter(code for record in records for code in record.refused.values()),
            resent=sum(record.resent for record in records),
            connections=sum(len(record.boards) for record in records),
            problems=problems + self._ghosts(left_at),
        )

    async def _play(self, faults, moves, progress):
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(table.play()) for table in self.tables]
            for number, name in enumerate(self._plan(faults), 1):
                await self._wait_for_moves(max(moves * number // faults, self.moves + 30))
                await self._inject(name)
                self.injected[name] += 1
                progress(f"{number} faults, {self.moves} moves: {name}")
            await self._wait_for_moves(self.moves + 30)
            for table in self.tables:
                table.closing = True
            await asyncio.wait_for(asyncio.gather(*playing), PATIENCE_S)

    def _plan(self, count):
        """Each kind once before any comes again."""
        names, plan = [*self.stage.faults, "cut connections"], []
        while len(plan) < count:
            plan += self.random.sample(names, len(names))
        return plan[:count]

    async def _wait_for_moves(self, count):
        async with asyncio.timeout(PATIENCE_S):
            while self.moves < count:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def _inject(self, name):
        random = Random(self.random.random())
        if name in self.stage.faults:
            await asyncio.to_thread(self.stage.faults[name], random)
            return
        for player in [player for table in self.tables for player in table.players]:
            if player.unanswered or random.random() < 0.5:
                player.cut()

    def _ghosts(self, left_at):
        """Everybody has left, so every lease must run out, a killed worker's too."""
        deadline = left_at + LEASE.total_seconds() + 10
        while ghosts := present_players(self.stage.sites[0]):
            if time.monotonic() > deadline:
                return [("a ghost holds a seat", ghost) for ghost in ghosts]
            time.sleep(0.2)
        return []


def present_players(site):
    now = datetime.now(UTC)
    moment = now if site.environment["DATABASE_URL"] else f"{now:%Y-%m-%d %H:%M:%S.%f}"
    rows = "lobbies_presence JOIN lobbies_worker ON worker_id = lobbies_worker.id"
    current = "left_at IS NULL AND until > %s"
    return site.query(f"SELECT topic, player_id FROM {rows} WHERE {current}", moment)
