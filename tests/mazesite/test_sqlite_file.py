import sqlite3
from contextlib import closing
from functools import cache, partial

import pytest
from django.core.management import CommandError
from django.db.backends.sqlite3.base import DatabaseWrapper

from lobbies.live import database_threads
from mazesite import environment
from mazesite.serving import checkpoints, connections
from mazesite.serving.sqlite_file import claim


@pytest.mark.parametrize(("first", "second"), [(False, False), (False, True), (True, False)])
def test_only_servers_that_share_redis_share_a_file(tmp_path, first, second):
    take = partial(claim, tmp_path / "site.sqlite3")
    with closing(take(shared=first)), pytest.raises(CommandError, match="Another"):
        take(shared=second)
    with closing(take(shared=True)), closing(take(shared=True)):
        pass


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CommandError, match=r"needs SQLite 3\.35"):
        claim(tmp_path / "site.sqlite3", shared=False)


def test_the_releases_with_the_wal_reset_bug():
    fixed = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0)]
    affected = [(3, 35, 0), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    assert list(filter(checkpoints.has_wal_reset_bug, fixed + affected)) == affected


@pytest.fixture
def own_file(tmp_path, monkeypatch, django_db_blocker):
    """Makes live play use a new file, on a release with that bug. Gives a connection to it."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    settings = database_threads.connection.settings_dict | environment.database(tmp_path)
    with django_db_blocker.unblock(), closing(DatabaseWrapper(settings)) as djangos:
        monkeypatch.setattr(checkpoints, "connection", djangos)
        monkeypatch.setattr(
            checkpoints, "_database_file", cache(checkpoints._database_file.__wrapped__)
        )
        djangos.cursor().execute("CREATE TABLE big AS SELECT zeroblob(100000)")
        connections._prepare_connection(djangos)
        assert djangos.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        with closing(sqlite3.connect(settings["NAME"], timeout=0, isolation_level=None)) as rival:
            yield rival


def test_commits_are_forced_to_the_disk_itself_on_macos_too(own_file):
    cursor = checkpoints.connection.cursor()
    full = 2
    assert cursor.execute("PRAGMA synchronous").fetchone() == (full,)
    assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_with_that_bug_the_last_pass_copies_the_log_while_nobody_can_write(
    own_file, tmp_path, monkeypatch
):
    path, copy = tmp_path / "mazesite.sqlite3", checkpoints._copy_from_the_log

    def copy_while_locked():
        with pytest.raises(sqlite3.Error, match="locked"):
            own_file.execute("BEGIN IMMEDIATE")
        return copy()

    assert path.stat().st_size < 100_000
    monkeypatch.setattr(checkpoints, "_copy_from_the_log", copy_while_locked)
    checkpoints._copy_while_nobody_writes()
    assert path.stat().st_size > 100_000


def test_in_the_earlier_passes_commits_go_on_and_cannot_set_off_that_bug(own_file, monkeypatch):
    """It takes a log that starts afresh while a checkpoint may copy."""
    copy, passes = checkpoints._copy_from_the_log, []

    def commit_between_two_copies():
        before = copy()
        own_file.execute("INSERT INTO big VALUES (1)")
        _busy, pages, copied = own_file.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        passes.append((before, pages, copied))

    monkeypatch.setattr(checkpoints, "_copy_from_the_log", commit_between_two_copies)
    checkpoints._copy_while_somebody_reads()
    copy()  # the next reader has no use for the log
    checkpoints._copy_while_somebody_reads()
    (before, pages, copied), (_, pages_afresh, copied_afresh) = passes
    assert copied == before < pages
    assert (pages_afresh, copied_afresh) == (1, 0)
