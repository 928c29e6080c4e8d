import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

from mazesite.serving.write_lock import queue_for_write_lock

WRITERS = 12


def test_only_one_writer_at_a_time_waits_on_sqlite_itself(tmp_path):
    asking, most_at_once = set(), []

    def write(number):
        with closing(sqlite3.connect(tmp_path / "db", timeout=60, isolation_level=None)) as raw:
            context = {"connection": SimpleNamespace(vendor="sqlite", connection=raw)}

            def execute(sql, *_rest):
                if not raw.in_transaction:
                    asking.add(number)
                    most_at_once.append(len(asking))
                raw.execute(sql)
                asking.discard(number)

            for sql in ("BEGIN IMMEDIATE", "INSERT INTO notes VALUES (1)", "COMMIT"):
                queue_for_write_lock(execute, sql, (), False, context)
                time.sleep(0.01)

    with closing(sqlite3.connect(tmp_path / "db")) as database, ThreadPoolExecutor(WRITERS) as pool:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("CREATE TABLE notes (note)")
        list(pool.map(write, range(WRITERS)))
        assert database.execute("SELECT count(*) FROM notes").fetchall() == [(WRITERS,)]
    assert max(most_at_once) == 1
