"""Real Redis and PostgreSQL servers on loopback, started for a test and ended by their ids."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
import redis

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def find_program(*names, install):
    """A program's path. Without it the test is skipped, or under CI fails."""
    debian_postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search = os.pathsep.join([*debian_postgres, os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=search):
            return found
    message = f"{names[0]} is not installed. To get it: {install}"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", timeout=60):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout} s for {what}"
        time.sleep(0.05)
    return result


class Redis:
    def __init__(self):
        self.program = find_program(
            "redis-server", "valkey-server", install="apt-get install redis-server"
        )
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis")

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self, folder=None):
        """`folder` may hold what an earlier one has stored."""
        initdb = find_program("initdb", install="apt-get install postgresql")
        self.program = Path(initdb).with_name("postgres")
        self.folder = Path(folder or tempfile.mkdtemp(prefix="mazesite-postgres-"))
        # PostgreSQL refuses to run as root.
        self.as_user = {"user": "nobody", "cwd": self.folder} if IS_ROOT else {}
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        options = ["-U", "mazesite", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        if not any(self.folder.iterdir()):
            command = [initdb, "-D", self.folder, *options]
            subprocess.run(command, check=True, capture_output=True, **self.as_user)
        self.port = free_port()
        self.databases = 0
        self.start()

    def url(self, database="postgres"):
        return f"postgres://mazesite@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        self.databases += 1
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self.databases}")
        return self.url(f"site{self.databases}")

    def run(self, tool, url, *arguments):
        command = [self.program.with_name(tool), "--dbname", url, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def start(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [self.program, "-D", self.folder, *address]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.as_user)
        wait_until(self._answers, "PostgreSQL")

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)  # at once, as in a crash
        self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)
