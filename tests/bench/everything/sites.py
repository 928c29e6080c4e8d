"""The sites that are measured. Each is filled once, and every run gets a copy."""

import shutil
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psycopg

from tests.support.services import Postgres
from tests.support.site import Site

HISTORY = 200  # a regular player's usual number of results
# Room for one more than ten times the usual, and for asking the same again and again.
SETTINGS = {
    "PYTHONPATH": str(Path(__file__).parents[3]),
    "MAZESITE_METRICS_TOKEN": "bench" * 7,
    "MAZESITE_SOCKET_MESSAGES_PER_SECOND": "1000",
    **{
        f"MAZESITE_LIMIT_{name}": "1000000"
        for name in ("DESIGNS", "DESIGN_SAVES", "DESIGN_CHECKS", "LOBBY_CHANGES", "MATCHES")
    },
}
FILL = """
from django.db import connection
from tests.bench.everything import population, results
connection.cursor().execute("PRAGMA cache_size=-900000")
results.fill({size.results}, {size.players}, {history}, {seed})
population.populate({size.players}, {seed})
connection.close()
"""


class Size(NamedTuple):
    name: str
    results: int
    players: int
    times: int  # the usual size of each thing that one player or table has


SIZES = {
    size.name: size
    for size in (
        Size("small", 10_000, 500, 1),
        Size("million", 1_000_000, 50_000, 1),
        Size("tenfold", 10_000, 500, 10),
    )
}


def run(site, *command):
    done = site.run(*map(str, command))
    assert done.returncode == 0, done.stderr
    return done.stdout


class OnSqlite:
    def __init__(self, root, seed):
        self.root, self.seed = root, seed

    def filled(self, size):
        folder = self.root / f"{size.name}-{self.seed}"
        if not folder.exists():
            print(f"Storing {size.results:,} results of {size.players:,} players", file=sys.stderr)
            site = Site(self._empty_folder(f"filling-{size.name}"), **SETTINGS)
            run(site, "migrate")
            site.shell(FILL.format(size=size, history=HISTORY * size.times, seed=self.seed))
            site.folder.rename(folder)
        return Site(folder, **SETTINGS)

    def _empty_folder(self, name):
        shutil.rmtree(folder := self.root / f"{name}-{self.seed}", ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def empty(self):
        return Site(self._empty_folder("empty"), **SETTINGS)

    def copy(self, size):
        filled = self.filled(size)
        run(filled, "migrate")  # it may have been kept from older code
        folder = shutil.copytree(filled.folder, self._empty_folder("copy"), dirs_exist_ok=True)
        return Site(folder, **SETTINGS)

    def pids(self):
        """Of the database's own processes."""
        return []


class OnPostgres(OnSqlite):
    """Its sites are restored from backups of SQLite's."""

    def __init__(self, root, seed, server):
        super().__init__(root, seed)
        self.server = server

    def _execute(self, sql, database="postgres"):
        with psycopg.connect(self.server.url(database), autocommit=True) as connection:
            return connection.execute(sql).rowcount

    def _site(self, database):
        return Site(self._empty_folder("pg"), DATABASE_URL=self.server.url(database), **SETTINGS)

    def _new(self, database, template="template1"):
        self._execute(f"DROP DATABASE IF EXISTS {database} WITH (FORCE)")
        self._execute(f"CREATE DATABASE {database} TEMPLATE {template} STRATEGY FILE_COPY")
        return self._site(database)

    def empty(self):
        return self._new("empty")

    def copy(self, size):
        kept = f"{size.name}_{self.seed}"
        if not self._execute(f"SELECT FROM pg_database WHERE datname = '{kept}'"):
            backup = self._empty_folder("backup") / "site.jsonl.gz"
            run(self.filled(size), "backup", backup)
            run(self.empty(), "restore", backup)
            self._execute("VACUUM ANALYZE", "empty")  # as autovacuum would have by then
            self._execute(f"ALTER DATABASE empty RENAME TO {kept}")
        run(self._site(kept), "migrate")
        return self._new("copy", template=kept)

    def pids(self):
        return [self.server.process.pid]


@contextmanager
def store(root, seed, *, postgres):
    if not postgres:
        yield OnSqlite(root, seed)
        return
    root.mkdir(parents=True, exist_ok=True)
    root.chmod(0o755)  # PostgreSQL may run as another user
    (root / "postgres").mkdir(mode=0o700, exist_ok=True)
    server = Postgres(root / "postgres")
    try:
        yield OnPostgres(root, seed, server)
    finally:
        server.process.send_signal(signal.SIGINT)  # so that its next start has nothing to recover
        server.process.wait()
