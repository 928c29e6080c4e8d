"""Ways in which a test's own processes hang or run out of disk, each for a `with` block."""

import os
import resource
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg


def children(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for task in tasks for pid in task.read_text().split()]


@contextmanager
def frozen(process):
    """It and its children stop, and their connections stay open."""
    process.send_signal(signal.SIGSTOP)  # first, so that it starts no more
    pids = children(process)
    try:
        _signal_each(pids, signal.SIGSTOP)
        yield
    finally:
        _signal_each([*pids, process.pid], signal.SIGCONT)


def _signal_each(pids, how):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, how)


@contextmanager
def postgres_full(site):
    """Reads work, and storing a move gets the very error that a full disk gives."""
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as database:
        database.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON games_matchevent EXECUTE FUNCTION no_room()"
        )
        try:
            yield
        finally:
            database.execute("DROP FUNCTION no_room CASCADE")


@contextmanager
def limited(site, what, limit):
    usual = resource.prlimit(site.process.pid, what)
    resource.prlimit(site.process.pid, what, (limit, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, what, usual)


def writes_fail(site):
    """The kernel refuses the process every write to a file, as when the disk is full."""
    return limited(site, resource.RLIMIT_FSIZE, 0)
