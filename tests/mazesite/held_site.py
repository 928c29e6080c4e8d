"""`mazesite`, with leaderboards and password checks that take until a file appears."""

import os
import time
from pathlib import Path

import django
from django.db import connection

os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
django.setup()

from django.core.signals import request_started  # noqa: E402

from games.logins import PasswordHasher  # noqa: E402
from mazesite.cli import main  # noqa: E402


def hold(name):
    Path(f"holding-{name}-{time.monotonic_ns()}").touch()
    deadline = time.monotonic() + 120
    while not Path("release").exists() and time.monotonic() < deadline:
        time.sleep(0.02)


def hold_leaderboards(scope, **_signal):
    def held_query(execute, *query):
        hold("query")
        return execute(*query)

    if "leaderboards" in scope["path"]:
        connection.execute_wrappers.append(held_query)


request_started.connect(hold_leaderboards)
PasswordHasher.verify = lambda *_arguments: hold("hash") or True

if __name__ == "__main__":
    main()
