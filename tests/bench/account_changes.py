"""How long a sign-up, a login, a ban and a deletion keep SQLite's one writer from anybody else.

Run it with `python -m tests.bench.account_changes`.
"""

import json
import os
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import django
import httpx

from tests.support.client import PASSWORD

SEED = "import json, tests.bench.account_changes_fill as fill; print(json.dumps(fill.seed()))"


def waits_during(site, work):
    """Takes the write lock 50 times a second, as moves would, and gives each wait in ms."""
    waits = []
    path = site.folder / "mazesite.sqlite3"
    with ThreadPoolExecutor(1) as thread, closing(sqlite3.connect(path, timeout=60)) as database:
        job = thread.submit(work)
        while not job.done():
            began = time.monotonic()
            database.execute("BEGIN IMMEDIATE")
            waits.append((time.monotonic() - began) * 1000)
            database.rollback()
            time.sleep(0.02)
        job.result()
    return sorted(waits)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.site import Site

    new = {"username": "named", "password1": PASSWORD, "password2": PASSWORD}
    login, gone = {"username": "veteran", "password": PASSWORD}, {"password": PASSWORD, "sure": "1"}
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        sessions, token = json.loads(site.shell(SEED)), "a" * 32
        [(cheat,)] = site.query("SELECT id FROM games_player WHERE username = 'cheat'")
        ban = {"action": "ban", "_selected_action": cheat, "reason": "Scripts"}
        for label, who, path, fields in [
            ("Sign up with 2,000 wins", "newcomer", "accounts/signup", new),
            ("Log in with 200 wins, to 20,000", "returning", "accounts/login", login),
            ("Delete with 20,200 wins", "veteran", "accounts/delete", gone),
            ("Delete with 1,000 team wins", "teamer", "accounts/delete", gone),
            ("Ban with 2,000 wins", "boss", "admin/games/player", ban),
            ("Lift that ban", "boss", "admin/games/player", ban | {"action": "lift_ban"}),
        ]:
            cookies = f"sessionid={sessions[who]}; csrftoken={token}"
            options = {"data": fields, "headers": {"Cookie": cookies, "X-CSRFToken": token}}

            def send(url=f"{site.url}/{path}/", options=options):
                answer = httpx.post(url, timeout=600, trust_env=False, verify=False, **options)
                assert answer.status_code == 302, answer.text

            began = time.monotonic()
            waits = waits_during(site, send)
            took, p95 = time.monotonic() - began, waits[len(waits) * 95 // 100]
            print(
                f"{label}: {took:.1f} s. Others waited {p95:.0f} ms (p95), {waits[-1]:.0f} at most."
            )


if __name__ == "__main__":
    main()
