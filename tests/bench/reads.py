"""Times leaderboard, profile and stats requests at two sizes of database.

    python -m tests.bench.reads [--postgres] [--keep FOLDER]

Both sizes are served at once by real servers and asked in turn, so that they share any noise.
Requests are logged in, so leaderboards include "my rank". Each is made twice: cold, with the
site's cache emptied, and then warm. In brackets is the server's CPU time, which other programs on
a busy machine add little to.
"""

import argparse
import json
import math
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import django
import httpx

from tests.bench.processes import own_cpu_seconds

SIZES = ((100_000, 5_000), (1_000_000, 50_000))
TARGET_COLD_MS, TARGET_WARM_MS, TARGET_GROWTH = 150, 50, 2
COLD_SITE = (sys.executable, "-m", "tests.bench.cold_site")
WARM_UP = 10

# A leaderboard is asked for a page anywhere in its length.
REQUESTS = {
    "Maze board, first page": "/leaderboards/",
    "Maze board, any page": "/leaderboards/?page={maze}",
    "Maze board, this week": "/leaderboards/?period=week",
    "Maze board, one par": "/leaderboards/?par=14",
    "Race board, any page": "/leaderboards/?game=race&page={race}",
    "Classic board, any page": "/leaderboards/?game=classic&page={classic}",
    "Records": "/records/",
    "Profile": "/players/{name}/",
    "Profile of the busiest player": "/players/runner1/",
    "API: Maze board, any page": "/api/v1/leaderboards/maze/?page_size=25&page={maze}",
    "API: player": "/api/v1/players/{name}/",
    "API: history": "/api/v1/players/{name}/matches/?page_size=15",
    "API: stats": "/api/v1/stats/",
}

FILL = """
import json
from django.db import connection
from tests.bench.reads_fill import fill
tune = {"sqlite": "PRAGMA cache_size=-400000", "postgresql": "SET synchronous_commit=off"}
connection.cursor().execute(tune[connection.vendor])
print(json.dumps(fill(%d, %d)))
if connection.vendor == "postgresql":
    connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have by then
"""


class Reader:
    def __init__(self, site, sessions):
        self.http = httpx.Client(base_url=site.url, trust_env=False, timeout=60)
        self.sessions, self.random, self.pid = sessions, Random(0), site.process.pid
        self.pages = {
            game: math.ceil(self.http.get(f"/api/v1/leaderboards/{game}/").json()["count"] / 25)
            for game in ("maze", "race", "classic")
        }

    def cold_and_warm_ms(self, pattern):
        name, session = self.random.choice(list(self.sessions.items()))
        pages = {game: self.random.randint(1, last) for game, last in self.pages.items()}
        path, cookie = pattern.format(name=name, **pages), {"Cookie": f"sessionid={session}"}
        return [self._time_ms(path, cookie | more) for more in ({"X-Cold": "1"}, {})]

    def _time_ms(self, path, headers):
        began, cpu = time.perf_counter(), own_cpu_seconds(self.pid)
        self.http.get(path, headers=headers).raise_for_status()
        return (time.perf_counter() - began) * 1000, (own_cpu_seconds(self.pid) - cpu) * 1000


def filled(site, results, players):
    """Fills the site's database unless a kept folder has been, and gives its sessions."""
    sessions = site.folder / "sessions.json"
    if not sessions.exists():
        print(f"Storing {results:,} results of {players:,} players", file=sys.stderr)
        site.run("migrate").check_returncode()
        sessions.write_text(site.shell(FILL % (results, players)))
    return json.loads(sessions.read_text())


def cpu_ticks():
    """Ticks that a virtual machine's host has withheld from it, and all ticks. Linux only."""
    *others, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return stolen, stolen + sum(others)


def report(readers, count):
    """Prints the table, and tells whether every request met the targets."""
    small, large = (f"{results:,}" for results, _players in SIZES)
    heads = f"Cold, {small} | Warm, {small} | Cold, {large} | Warm, {large} | CPU stolen"
    print(f"| p95 in ms | {heads} | Met |\n{'| --- ' * 7}|")
    all_met = True
    for label, pattern in REQUESTS.items():
        began = cpu_ticks()
        rounds = [
            [ms for reader in readers for ms in reader.cold_and_warm_ms(pattern)]
            for _ in range(WARM_UP + count)
        ]
        stolen, ticks = (now - then for now, then in zip(cpu_ticks(), began, strict=True))
        cells = [
            [statistics.quantiles(ms, n=20)[-1] for ms in zip(*samples, strict=True)]
            for samples in zip(*rounds[WARM_UP:], strict=True)
        ]
        small_cold, _small_warm, cold, warm = (elapsed for elapsed, _cpu in cells)
        met = cold < TARGET_COLD_MS and warm < TARGET_WARM_MS and cold <= TARGET_GROWTH * small_cold
        all_met &= met
        figures = " | ".join(f"{elapsed:.0f} ({cpu:.0f})" for elapsed, cpu in cells)
        print(
            f"| {label} | {figures} | {stolen / ticks:.0%} | {'yes' if met else 'NO'} |", flush=True
        )
    return all_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    store = parser.add_mutually_exclusive_group()
    store.add_argument("--postgres", action="store_true", help="instead of SQLite")
    store.add_argument("--keep", type=Path, help="keep the filled databases here, or reuse them")
    parser.add_argument("--requests", type=int, default=200, help="of each kind, at each size")
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.services import Postgres
    from tests.support.site import Site

    with ExitStack() as stack:
        root = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if postgres := options.postgres and Postgres():
            stack.callback(postgres.remove)
        sites = []
        for results, players in SIZES:
            (root / str(results)).mkdir(parents=True, exist_ok=True)
            database = postgres.new_database() if postgres else ""
            settings = {"DATABASE_URL": database, "PYTHONPATH": str(Path(__file__).parents[2])}
            site = Site((root / str(results)).resolve(), command=COLD_SITE, **settings)
            sites.append((site, filled(site, results, players)))
        readers = [Reader(stack.enter_context(site), sessions) for site, sessions in sites]
        return 0 if report(readers, options.requests) else 1


if __name__ == "__main__":
    sys.exit(main())
