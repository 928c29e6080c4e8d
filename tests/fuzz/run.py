"""Sends the junk, and checks that nothing failed and nothing changed."""

from contextlib import closing
from random import Random
from urllib.parse import quote

import httpx

from tests.fuzz import junk
from tests.support.client import PASSWORD

SETTINGS = {
    "MAZESITE_SOCKET_MESSAGES_PER_SECOND": "100000",
    **{f"MAZESITE_LIMIT_{name}": "1000000" for name in ("LOGINS", "LOBBY_CHANGES", "API_READS")},
}
WATCHED = {
    "games_player": "id, username, password, email, is_staff",
    "games_apitoken": "*",
    "games_match": "id, status",
    "games_matchevent": "*",
    "games_seat": "*",
    "lobbies_lobby": "*",
    "lobbies_lobbyseat": "*",
    "lobbies_party": "*",
    "lobbies_chatline": "*",
    "lobbies_mute": "*",
}
LOBBY_FIELDS = ["game", "level", "tile_set", "layout", "private", "clock_seconds", "bot_pace"]
QUERY_FIELDS = [*LOBBY_FIELDS, "page", "page_size", "period", "ordering", "par", "players", "code"]
QUERY_FIELDS += ["status", "player", "next", "bots", "search", "after"]
READS = [
    *("/", "/maze/", "/lobbies/", "/lobbies/{}/", "/matches/{}/", "/matches/{}/replay/"),
    *("/leaderboards/", "/records/", "/players/{}/", "/players/{name}/", "/accounts/login/"),
    *("/accounts/reset/{}/{}/", "/static/{}", "/api/v1/{}/", "/api/v1/lobbies/{}/"),
    *("/api/v1/matches/", "/api/v1/matches/{match}/events/", "/api/v1/leaderboards/{}/"),
    *("/api/v1/leaderboards/maze/", "/api/v1/leaderboards/tabletop/", "/api/v1/players/{}/"),
    "/api/v1/players/{name}/matches/",
]
# The method, the path, its fields, and the field that is spoilt.
WRITES = [
    ("POST", "/api/v1/accounts/", ["password"], "username"),
    ("POST", "/api/v1/token/", ["password"], "username"),
    ("POST", "/api/v1/matches/", ["layout"], "game"),
    ("POST", "/api/v1/lobbies/", LOBBY_FIELDS, "game"),
    ("POST", "/api/v1/lobbies/{}/join/", [], "game"),
    ("PATCH", "/api/v1/lobbies/{other}/", LOBBY_FIELDS, "level"),
    ("POST", "/api/v1/lobbies/{other}/start/", [], "game"),
    ("DELETE", "/api/v1/lobbies/{code}/seats/{}/", [], "game"),
    ("POST", "/lobbies/", LOBBY_FIELDS, "game"),
    ("POST", "/lobbies/{code}/do/", [*LOBBY_FIELDS, "do"], "game"),
    ("POST", "/play/", LOBBY_FIELDS, "game"),
    ("POST", "/accounts/", ["email"], "password"),
    ("POST", "/accounts/muted/", ["unmute"], "mute"),
    ("POST", "/accounts/password/", ["new_password1", "new_password2"], "old_password"),
    ("POST", "/accounts/reset/", [], "email"),
    ("POST", "/accounts/delete/", ["whose"], "password"),
]


def fuzz(site, *, seed, frames, requests):
    random = Random(seed)
    host, friend = site.sign_up(), site.sign_up()
    match_id = host.start_match([friend], game="mall", private=True, clock_seconds=None)
    names = {"name": host.name, "match": match_id}
    names |= {"code": host.post("lobbies/", game="mall")["code"]}
    names |= {"other": friend.post("lobbies/", game="mall")["code"]}
    with (
        host.socket(match_id) as first,
        friend.socket(match_id) as second,
        logged_in(site, host.name) as browser,
    ):
        state = first.wait_for_start()["state"]
        second.wait_for_start()
        before = stored(site)
        for number in range(frames):
            seat = random.randrange(2)
            frame = junk.bad_frame(random, number, state, seat)
            (first, second)[seat].connection.send(frame)
            while (answer := (first, second)[seat].receive())["type"] != "rejected":
                assert answer.get("kind") == "gates_opened", (frame, answer)
            (first, second)[seat].frames.clear()
        for _ in range(requests):
            response = send_bad_request(browser, random, names)
            assert response.status_code < 500, (response.request, response.request.content[:500])
        changed = {table: rows for table, rows in stored(site).items() if rows != before[table]}
        assert not changed, changed
    assert "Traceback" not in site.log, site.log


def logged_in(site, name):
    browser = httpx.Client(base_url=site.url, trust_env=False, timeout=60)
    token = browser.get("/accounts/login/").cookies["csrftoken"]
    login = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert browser.post("/accounts/login/", data=login).is_redirect
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    return closing(browser)


def send_bad_request(browser, random, names):
    def fill(path):
        parts = ["x" + quote(junk.encodable(junk.odd_value(random)), safe="") for _ in range(2)]
        return path.format(*parts, **names)

    if random.random() < 0.5:
        fields = random.sample(QUERY_FIELDS, random.randrange(4))
        query = {name: junk.encodable(junk.odd_value(random)) for name in fields}
        return browser.get(fill(random.choice(READS)), params=query)
    method, path, fields, spoilt = random.choice(WRITES)
    return browser.request(method, fill(path), **junk.bad_body(random, fields, spoilt))


def stored(site):
    """Everything that junk could change. A gate that opens on time is not its doing."""
    return {
        table: sorted(
            row
            for row in map(str, site.query(f"SELECT {columns} FROM {table}"))
            if "gates_opened" not in row
        )
        for table, columns in WATCHED.items()
    }
