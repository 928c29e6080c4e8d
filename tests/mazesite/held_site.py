"""`mazesite`, with leaderboards and password checks that take until a file appears.

While the file `crowd` exists, so does looking up a match.
"""

import os
import time
from pathlib import Path

import django
from django.db.backends.signals import connection_created

os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
django.setup()

from games.accounts.logins import PasswordHasher  # noqa: E402
from mazesite.cli import main  # noqa: E402


def hold(name):
    Path(f"holding-{name}-{time.monotonic_ns()}").touch()
    deadline = time.monotonic() + 120
    while not Path("release").exists() and time.monotonic() < deadline:
        time.sleep(0.02)


def hold_queries(execute, sql, *more):
    if "games_band" in sql and sql.startswith("SELECT"):
        hold("query")
    if 'AS "has_chat"' in sql and Path("crowd").exists():
        hold("match")
    return execute(sql, *more)


def on_connect(connection, **_signal):
    connection.execute_wrappers.insert(0, hold_queries)  # `execute_wrapper` pops the last


connection_created.connect(on_connect)
PasswordHasher.verify = lambda *_arguments: hold("hash") or True

if __name__ == "__main__":
    main()
