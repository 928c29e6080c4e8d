"""A real `mazesite serve` process."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import httpx
import psycopg

from games.matches.fold import Fold
from games.models import Match
from mazesite import static_files
from tests.support.client import PASSWORD, Client, new_name
from tests.support.first_start import made_once, schema_version
from tests.support.services import free_port, wait_until
from tests.support.warm_python import Fork

MANAGE = (sys.executable, str(Path(__file__).parents[2] / "manage.py"))


def _migrate(folder, database_url=""):
    done = Site(folder, DATABASE_URL=database_url).run("migrate")
    assert done.returncode == 0, done.stderr


def migrated_sqlite_file():
    return made_once("sqlite", schema_version(), _migrate) / "mazesite.sqlite3"


def migrated_database(postgres):
    """The URL of a new PostgreSQL database that is as after a first start."""

    def make(folder):
        _migrate(folder, url := postgres.new_database())
        postgres.run("pg_dump", url, "--file", folder / "dump.sql")

    dump = made_once("postgres", schema_version(), make) / "dump.sql"
    url = postgres.new_database()
    postgres.run("psql", url, "-X", "--single-transaction", "-vON_ERROR_STOP=1", "--file", dump)
    return url


def _collect_static_files(folder):
    Site(folder).shell("from mazesite.static_files import collect; collect()")


class Site:
    forks = False  # pytest turns it on; a benchmark measures processes that start as usual

    def __init__(self, folder, *arguments, command=MANAGE, **environment):
        self.folder, self.arguments, self.command = Path(folder), arguments, command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self.log_file = self.folder / f"server-{self.port}.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        self.environment = inherited | {
            "MAZESITE_DATA_DIR": str(folder),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "MAZESITE_KEEP_BACKUPS": "0",
            "PYTHONUNBUFFERED": "1",
            **environment,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()

    def start(self):
        if self.command[0] == sys.executable:  # an installed site makes its own first start
            self.skip_first_start()
        with self.log_file.open("a") as log:
            arguments = ["serve", "--port", str(self.port), *self.arguments]
            self.process = self._spawn(arguments, cwd=self.folder, stdout=log, stderr=log)
        wait_until(self._answers, "the server", timeout=120)

    def skip_first_start(self):
        """Gives a new data folder the static files and, for SQLite, a migrated database."""
        self.folder.mkdir(parents=True, exist_ok=True)
        database, static = self.folder / "mazesite.sqlite3", self.folder / "static"
        if not database.exists() and not self.environment["DATABASE_URL"]:
            shutil.copy(migrated_sqlite_file(), database)
        if not static.exists() and self.forks:
            collected = made_once("static", static_files.fingerprint(), _collect_static_files)
            static.symlink_to(collected / "static")
        return self

    def _spawn(self, arguments, **options):
        command = [*self.command, *arguments]
        # Uvicorn's workers would start from the forking script, and not from the site's.
        if self.forks and command[0] == sys.executable and "--workers" not in arguments:
            return Fork(command, env=self.environment, **options)
        return subprocess.Popen(
            command,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            **options,
        )

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            url = f"{self.url}/healthz"
            return httpx.get(url, timeout=60, trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGKILL):
        """Ends the server and its workers."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
            self.process.wait(30)

    @property
    def log(self):
        return self.log_file.read_text()

    def run(self, *arguments):
        """Runs a management command on this site's data."""
        with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
            process = self._spawn(arguments, cwd=Path.cwd(), stdout=stdout, stderr=stderr)
            try:
                status = process.wait()
            finally:
                process.kill()  # if the test has timed out
            stdout.seek(0)
            stderr.seek(0)
            return subprocess.CompletedProcess(process.args, status, stdout.read(), stderr.read())

    def shell(self, code):
        """Runs Python with the site's models imported, and gives what it printed."""
        done = self.run("shell", "-v0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def anonymous(self):
        return Client(self)

    def sign_up(self, name=None):
        """A new account, whose password is `PASSWORD`."""
        name = name or new_name()
        token = Client(self).post("accounts/", username=name, password=PASSWORD)["token"]
        return Client(self, name, token)

    def query(self, sql, *values):
        """Reads the site's database. Placeholders are `%s`."""
        if url := self.environment["DATABASE_URL"]:
            with psycopg.connect(url) as connection:
                return connection.execute(sql, values).fetchall()
        with closing(sqlite3.connect(self.folder / "mazesite.sqlite3", timeout=30)) as connection:
            return connection.execute(sql.replace("%s", "?"), values).fetchall()

    def state(self, match_id):
        """The match's state, secrets included, folded from what is stored."""
        return self.follow(match_id)()

    def follow(self, match_id):
        """Gives a function like `state` that reads each event once, for asking after every move."""
        start = "SELECT game, rules_version, setup FROM games_match WHERE id = %s"
        [(game, version, setup)] = self.query(start, match_id)
        fold = Fold(match_id, Match(game=game, rules_version=version).engine, setup, created_s=0)
        events = "SELECT body FROM games_matchevent WHERE match_id = %s AND seq > %s ORDER BY seq"

        def latest():
            for (body,) in self.query(events, match_id, fold.seq):
                fold.take(body)
            return fold.state

        return latest
