import sqlite3
from contextlib import closing
from functools import partial

import pytest
from django.core.management import CommandError
from django.db.backends.sqlite3.base import DatabaseWrapper

from lobbies.live import database
from mazesite import environment
from mazesite.servers.sqlite_file import claim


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
    assert list(filter(database.has_wal_reset_bug, fixed + affected)) == affected


def test_with_that_bug_a_checkpoint_copies_the_log_while_nobody_can_write(
    tmp_path, monkeypatch, django_db_blocker
):
    path, connect = tmp_path / "mazesite.sqlite3", sqlite3.connect
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    writer = DatabaseWrapper(database.connection.settings_dict | environment.database(tmp_path))
    monkeypatch.setattr(database, "connection", writer)
    monkeypatch.setattr("django.db.transaction.get_connection", lambda _using: writer)

    def connect_while_locked(name):
        with (
            closing(connect(name, timeout=0)) as rival,
            pytest.raises(sqlite3.Error, match="locked"),
        ):
            rival.execute("BEGIN IMMEDIATE")
        return connect(name)

    with django_db_blocker.unblock(), closing(writer):
        writer.cursor().execute("CREATE TABLE big AS SELECT zeroblob(100000)")
        database._prepare_connection(writer)
        assert writer.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        assert path.stat().st_size < 100_000
        monkeypatch.setattr(sqlite3, "connect", connect_while_locked)
        database._copy_while_nobody_writes()
        assert path.stat().st_size > 100_000
