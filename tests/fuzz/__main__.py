"""The whole run, for `make soak`: half on SQLite and daphne, half on PostgreSQL and uvicorn."""

import os
import subprocess
import sys
import tempfile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.fuzz.run import SETTINGS, fuzz  # noqa: E402
from tests.support.services import Postgres  # noqa: E402
from tests.support.site import Site  # noqa: E402

FRAMES, REQUESTS = 45_000, 5_000

postgres = Postgres()
try:
    for seed, (server, database) in enumerate(
        [("daphne", ""), ("uvicorn", postgres.new_database())]
    ):
        with (
            tempfile.TemporaryDirectory(prefix="mazesite-fuzz-") as folder,
            Site(folder, "--server", server, DATABASE_URL=database, **SETTINGS) as site,
        ):
            fuzz(site, seed=seed, frames=FRAMES, requests=REQUESTS)
        print(f"{server}: {FRAMES} frames and {REQUESTS} requests; no 500, traceback or change")
    for database in ("", postgres.new_database()):
        command = [sys.executable, "-m", "pytest", "-qs", "tests/fuzz/every_route.py"]
        subprocess.run(command, env=os.environ | {"TEST_DATABASE_URL": database}, check=True)
finally:
    postgres.remove()
