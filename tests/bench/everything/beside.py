"""How long a move takes, by the clock, while other people do something costly."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import httpx

from tests.bench.everything.figures import Figure, p95
from tests.bench.everything.routes import BAN, DELETION, LOGIN, NEW_NAME
from tests.bench.everything.sockets import ask, connect

MOVE_EVERY_S = 0.02
EDITORS, STROKES, STROKE_EVERY_S = 4, 12, 0.5
CSRF_TOKEN = "a" * 32


def request(site, session, path, fields=None):
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    options = {"headers": headers, "timeout": 600, "trust_env": False, "verify": False}
    answer = httpx.request("POST" if fields else "GET", site.url + path, data=fields, **options)
    assert not answer.is_error or answer.status_code == 409, f"{path}: {answer.status_code}"
    return answer


def edit_together(send, names, folder):
    """Each stroke is drawn, checked and saved. Most saves meet another's, and are merged."""
    home = f"/workshop/make/{folder}/"

    def edit(editor):
        revision, drawing = names[f"{folder}_revision"], json.loads(names[f"{folder}_drawing"])
        for stroke in range(STROKES):
            fields = {"drawing": json.dumps(drawing | {"title": f"Stroke {editor} {stroke}"})}
            send(f"{home}picture/", fields)
            send(f"{home}{names[folder]}/check/", fields)
            save = partial(send, f"{home}{names[folder]}/save/")
            answer = save(fields := fields | {"revision": revision}).json()
            while "question" in answer:
                answer = save(fields | {"prefer": "mine", "seen": answer["revision"]}).json()
            revision = answer["standing"]["revision"]
            time.sleep(STROKE_EVERY_S)

    with ThreadPoolExecutor(EDITORS) as editors:
        list(editors.map(edit, range(EDITORS)))


def jobs(site, sessions, names):
    def post(role, path, fields):
        assert request(site, sessions[role], path, fields).is_redirect, path

    as_host, [(guest_id,)] = (
        partial(request, site, sessions["host"]),
        site.query("SELECT id FROM games_player WHERE username = 'guest'"),
    )
    ban = BAN | {"_selected_action": guest_id}
    return {
        "Nothing": partial(time.sleep, 2),
        f"{EDITORS} people edit one maze": partial(edit_together, as_host, names, "mazes"),
        f"{EDITORS} people edit one mall": partial(edit_together, as_host, names, "malls"),
        "A regular downloads their data": partial(as_host, "/accounts/data/history.xlsx"),
        "A regular guest signs up": partial(post, "guest", "/accounts/signup/", NEW_NAME),
        "They are banned": partial(post, "admin", "/admin/games/player/", ban),
        "That ban is lifted": partial(
            post, "admin", "/admin/games/player/", ban | {"action": "lift_ban"}
        ),
        "A guest logs in as a regular": partial(post, "other guest", "/accounts/login/", LOGIN),
        "A regular is deleted": partial(post, "host", "/accounts/delete/", DELETION),
    }


def measure(site, sessions, names):
    figures, moves = {}, cycle(names["moves"])
    socket = connect(site, f"matches/{names['long']}/", sessions["mover"])
    with socket, ThreadPoolExecutor(1) as thread:
        for label, work in jobs(site, sessions, names).items():
            job, waits, started = thread.submit(work), [], time.monotonic()
            while not (waits and job.done()):
                began = time.monotonic()
                assert not ask(socket, "act", **next(moves))
                waits.append(1000 * (time.monotonic() - began))
                time.sleep(MOVE_EVERY_S)
            job.result()
            note = f"at most {max(waits):.0f}; for {time.monotonic() - started:.1f} s"
            figures[label] = Figure(p95(waits), note)
    return figures
