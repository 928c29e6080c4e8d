"""Who may do what: every route and every socket message, for every kind of visitor."""

import json
import re
import typing
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import data
from games.designs.tile_sets import TILE_SETS
from lobbies import protocol
from tests.cluster.visitor import Visitor
from tests.support.cast import OPEN_PAGES, ROLES, make_cast
from tests.support.client import PASSWORD, Socket
from tests.support.site import Site

ALL = set(ROLES)
UNBANNED = ALL - {"banned"}
SIGNED_IN = ALL - {"anonymous", "banned"}
ACCOUNTS = SIGNED_IN - {"guest"}
SEATED = {"player", "host"}
HOST = {"host"}
EDITORS = {"designer", "admin"}
ADMIN = {"admin"}
NOBODY = set()

OPEN_API = """
    lobbies/ lobbies/{code}/ matches/ matches/{match}/ matches/{match}/events/
    matches/{over}/replay/
    players/host/ players/host/matches/ leaderboards/maze/ records/maze/ daily/ stats/ schema/
    results/ stats/days/
    ratings/ players/host/rating/ layouts/ layouts/standard/ tile-sets/ tile-sets/mall/
"""
STEERING = "start:0 practice:0 pause end:0 show:podium shuffle remove:1 delete"
TURNED_AWAY_TO = ("/login/", "/signup/", "/admin/")
NEW_ACCOUNT = {"username": "newcomer", "password": PASSWORD}
DRAWINGS = {
    folder: {
        "drawing": text.replace("{", "{{").replace("}", "}}"),
        "revision": 1,
        "players": 4,
        "matches": 1,
    }
    for folder, text in {
        "mazes": json.dumps({"title": "A", "grid": data.standard_layout().grid}),
        "malls": TILE_SETS.as_json(data.tile_set("mall")),
    }.items()
}
EDITOR_PAGES = [
    ("GET", "add import", ALL),
    ("POST", "picture", ALL),
    ("POST", "PK/copy", UNBANNED),  # it uses only the drawing that is sent
    ("GET", "PK/change PK/drawing PK/revisions PK/export", HOST),
    ("POST", "PK/check PK/save PK/solo PK/delete", HOST),
]

ROUTES = [
    *(("GET", path, {}, ALL) for path in [*OPEN_PAGES, "/healthz", "/readyz"]),
    *(("GET", f"/api/v1/{path}", {}, ALL) for path in OPEN_API.split()),
    ("GET", "/api/v1/no/such/route/", {}, NOBODY),
    ("GET", "/metrics", {}, NOBODY),
    *(("GET", path, {}, ALL) for path in ["/now/", "/ratings/", "/queue/", "/lobbies/{code}/)"]),
    *(("GET", f"/play/{door}/", {}, ALL) for door in ["maze", "magic-maze", "friends"]),
    *(("GET", path, {}, ALL) for path in ["/manifest.webmanifest", "/service-worker.js"]),
    *(("GET", path, {}, ALL) for path in ["/offline/", "/icons/192.png", "/previews/maze.png"]),
    ("GET", "/previews/escapes/125.png", {}, ALL),
    ("GET", "/robots.txt", {}, ALL),
    ("POST", "/language/", {"language": "de"}, ALL),
    ("GET", "/language/1/de.js", {}, ALL),
    # These make a guest of whoever is not signed in.
    ("POST", "/play/", {"game": "mall"}, UNBANNED),
    ("POST", "/maze/", {}, UNBANNED),
    ("POST", "/daily/", {}, UNBANNED),
    ("POST", "/leaderboards/play/?game=mall", {}, UNBANNED),
    *(("GET", path, {}, ALL) for path in ["/sprint/", "/matches/{over}/challenge/"]),
    *(("POST", path, {}, UNBANNED) for path in ["/sprint/", "/matches/{over}/challenge/"]),
    ("POST", "/tutorial/", {}, UNBANNED),
    ("POST", "/lobbies/", {"game": "mall"}, UNBANNED),
    ("POST", "/lobbies/{code}/do/", {"do": "join"}, UNBANNED),
    ("POST", "/matches/{match}/next/", {}, UNBANNED),
    ("POST", "/queue/", {"game": "mall"}, UNBANNED),
    ("GET", "/lobbies/{code}/screen/", {}, ALL),
    ("POST", "/lobbies/{code}/do/", {"do": "screen"}, ALL),
    ("POST", "/lobbies/{code}/do/", {"do": "leave"}, SIGNED_IN),
    ("POST", "/lobbies/{code}/do/", {"do": "ready"}, SEATED),
    ("POST", "/lobbies/{code}/do/", {"do": "start"}, HOST),
    ("POST", "/lobbies/{code}/do/", {"do": "next_level:2"}, HOST),
    ("POST", "/lobbies/{code}/do/", {"do": "add_bot"}, HOST),
    ("POST", "/lobbies/{code}/do/", {"do": "remove:{seat}"}, HOST),
    ("POST", "/lobbies/{code}/do/", {"do": "make_host:{seat}"}, HOST),
    ("POST", "/lobbies/{code}/do/", {"game": "race", "level": "1"}, HOST),
    ("GET", "/accounts/", {}, ACCOUNTS),
    ("GET", "/accounts/authenticator/", {}, ACCOUNTS),
    ("GET", "/accounts/sessions/", {}, ACCOUNTS),
    ("GET", "/accounts/join/guessed/", {}, NOBODY),
    *(("GET", f"/accounts/login/{p}/", {}, NOBODY) for p in ["code", "provider", "provider/done"]),
    ("GET", "/accounts/password/", {}, ACCOUNTS),
    ("POST", "/accounts/tokens/", {"label": "mine"}, ACCOUNTS),
    ("POST", "/accounts/tokens/{hosts_token}/revoke/", {}, ACCOUNTS),  # each only their own
    ("POST", "/accounts/muted/", {"mute": "banned"}, SIGNED_IN),
    ("GET", "/accounts/notices/", {}, SIGNED_IN | {"banned"}),
    ("GET", "/accounts/friends/", {}, SIGNED_IN),
    ("POST", "/accounts/friends/", {"do": "follow", "player": "banned"}, SIGNED_IN),
    ("POST", "/lobbies/{code}/invite/", {"player": "spectator"}, HOST),
    ("GET", "/matches/{won}/people/", {}, SIGNED_IN),
    ("POST", "/matches/{won}/people/host/report/", {"reason": "abuse"}, SIGNED_IN - HOST),
    ("POST", "/matches/{solved}/report/", {"player": "host"}, UNBANNED),
    ("GET", "/accounts/data/", {}, SIGNED_IN),
    ("GET", "/accounts/data/history.json", {}, SIGNED_IN),
    ("GET", "/accounts/delete/", {}, SIGNED_IN),
    ("POST", "/api/v1/accounts/", NEW_ACCOUNT, ALL),
    ("POST", "/api/v1/token/", {"username": "host", "password": PASSWORD}, ALL),
    ("POST", "/api/v1/token/", {"username": "banned", "password": PASSWORD}, NOBODY),
    ("POST", "/api/v1/matches/", {"game": "maze"}, SIGNED_IN),
    ("POST", "/api/v1/daily/", {}, SIGNED_IN),
    *(
        (method, "/api/v1/queue/", {"game": "mall"}, SIGNED_IN)
        for method in ("GET", "POST", "DELETE")
    ),
    ("POST", "/api/v1/lobbies/", {"game": "mall"}, SIGNED_IN),
    ("POST", "/api/v1/lobbies/{code}/join/", {}, SIGNED_IN),
    ("POST", "/api/v1/lobbies/{code}/leave/", {}, SIGNED_IN),
    ("POST", "/api/v1/lobbies/{code}/bots/", {}, HOST),
    ("POST", "/api/v1/lobbies/{code}/start/", {}, HOST),
    ("PATCH", "/api/v1/lobbies/{code}/", {"private": True}, HOST),
    ("DELETE", "/api/v1/lobbies/{code}/seats/{seat}/", {}, HOST),
    *(
        ("GET", path, {}, ALL)
        for path in ["/parties/", "/parties/{party}/", "/api/v1/parties/{party}/"]
    ),
    *(
        ("GET", f"/parties/{{party}}/{page}", {}, HOST)
        for page in ["screen/", "controls/", "results/", "results.csv", "results.xlsx"]
    ),
    ("GET", "/parties/{party}/remote/guessed/", {}, NOBODY),
    ("POST", "/parties/", {"game": "mall"}, UNBANNED),
    ("POST", "/parties/{party}/do/", {"do": "join", "name": "Anna"}, UNBANNED - HOST),
    *(("POST", "/parties/{party}/do/", {"do": do}, HOST) for do in STEERING.split()),
    ("POST", "/parties/{party}/do/", {"game": "race"}, HOST),
    ("POST", "/api/v1/parties/", {"game": "mall"}, SIGNED_IN),
    ("POST", "/api/v1/parties/{party}/join/", {}, SIGNED_IN - HOST),
    ("POST", "/api/v1/parties/{party}/leave/", {}, SIGNED_IN),
    *(("POST", f"/api/v1/parties/{{party}}/{do}/", {}, HOST) for do in ["start", "end", "new-day"]),
    *((method, "/api/v1/parties/{party}/", {}, HOST) for method in ["PATCH", "DELETE"]),
    ("GET", "/workshop/mazes/{design}/preview.png", {}, ALL),
    ("POST", "/workshop/mazes/{design}/report/", {}, UNBANNED),
    ("POST", "/workshop/malls/mall/report/", {}, NOBODY),
    ("POST", "/workshop/malls/mall/do/", {"do": "remix"}, UNBANNED),
    ("POST", "/workshop/malls/mall/do/", {"do": "withdraw"}, NOBODY),
    ("POST", "/workshop/mazes/{design}/do/", {"do": "withdraw"}, HOST),
    ("POST", "/workshop/trials/{trial}/", {"do": "again"}, HOST),
    ("GET", "/matches/{trial}/", {}, HOST | EDITORS),
    *(
        (method, f"/workshop/make/{folder}/{page}/".replace("PK", f"{{{folder}}}"), body, roles)
        for folder, body in DRAWINGS.items()
        for method, pages, roles in EDITOR_PAGES
        for page in pages.split()
    ),
    ("POST", "/workshop/make/mazes/generate/", DRAWINGS["mazes"], ALL),
    ("GET", "/workshop/make/malls/schema/", {}, ALL),
    ("POST", "/workshop/make/malls/playtest/", DRAWINGS["malls"], UNBANNED),
    ("POST", "/api/v1/layouts/", {"title": "A", "grid": ["00002"] * 5}, SIGNED_IN),
    ("POST", "/api/v1/layouts/{design}/publish/", {}, HOST),
    ("GET", "/admin/", {}, EDITORS),
    ("GET", "/admin/games/tileset/{tile_set}/change/", {}, EDITORS),
    ("GET", "/admin/games/mazelayout/import/", {}, EDITORS),
    ("GET", "/admin/games/tileset/{tile_set}/export/", {}, EDITORS),
    ("GET", "/admin/games/player/", {}, ADMIN),
    *(("GET", path, {}, ADMIN) for path in ["/admin/fixes/", "/admin/games/siteprofile/"]),
    ("GET", "/admin/lobbies/lobby/", {}, ADMIN),
    ("GET", "/admin/lobbies/party/", {}, ADMIN),
    ("POST", "/admin/games/match/{over}/judge/", {"reason": "cheating"}, ADMIN),
]
# Everything below these is shut to all others, by any method.
ADMIN_SECTIONS = {r"admin/games/(tileset|mazelayout)/": EDITORS, r"admin/(?!pass)\w+/\w+/": ADMIN}

# Who gets past the check of their right to it, whether or not the rules then allow it.
MESSAGES = [
    ({"type": "sync"}, ALL),
    ({"type": "heartbeat"}, ALL),
    ({"type": "chat", "text": "hello"}, SIGNED_IN),
    ({"type": "act", "action": "north", "hero": "green", "from": [9, 9]}, HOST),
    ({"type": "act", "action": "south", "hero": "green", "from": [9, 9]}, {"player"}),
    ({"type": "signal", "seat": 9}, SEATED),
    ({"type": "point", "at": [0, 0]}, SEATED),
    ({"type": "aim"}, SEATED),
    ({"type": "return_pawn"}, SEATED),
    ({"type": "vote", "motion": "resume"}, SEATED),
    ({"type": "turn_card"}, NOBODY),
    ({"type": "ask_way"}, NOBODY),
    ({"type": "leave"}, SEATED),  # last, since it ends their say
]


def all_routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from (
            all_routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]
        )


def who_may(sessions, method, path, body):
    """The roles whose request is carried out. Each request is undone before the next."""
    allowed = set()
    for role, session in sessions.items():
        client = Client(headers={"X-Live": "1"})
        client.cookies["sessionid"] = session
        with transaction.atomic():
            if method in ("GET", "POST"):
                response = getattr(client, method.lower())(path, body)
            else:
                response = client.generic(method, path, json.dumps(body), "application/json")
            transaction.set_rollback(True)
        sent_to = urlsplit(response.get("Location", "")).path
        turned_away = sent_to.endswith(TURNED_AWAY_TO) and not path.endswith("/login/")
        if response.status_code < 400 and not turned_away:
            allowed.add(role)
    return allowed


@pytest.mark.django_db
def test_each_route_is_open_to_exactly_those_in_the_table():
    sessions, names = make_cast()
    wrong, covered = [], set()
    for method, path, body, expected in ROUTES:
        path = path.format(**names)
        body = {k: v.format(**names) if isinstance(v, str) else v for k, v in body.items()}
        covered.add(resolve(urlsplit(path).path).route.removeprefix("^"))
        if (allowed := who_may(sessions, method, path, body)) != expected:
            wrong.append((method, path, body, allowed ^ expected))
    for route in all_routes():
        if route.startswith("admin/") and route != "admin/login/":
            covered.add(route)
            sections = (roles for start, roles in ADMIN_SECTIONS.items() if re.match(start, route))
            expected = next(sections, EDITORS)
            others = {role: key for role, key in sessions.items() if role not in expected}
            path = "/" + re.sub(r"\(\?P.*|<.*?>", "1", route)
            for method in ("GET", "POST"):
                # A short form of an object's address only redirects to its guarded page.
                if not route.endswith("<path:object_id>/") and "logout" not in route:
                    wrong += [(method, path, role) for role in who_may(others, method, path, {})]
    assert not wrong, "\n".join(map(str, wrong))
    assert set(all_routes()) - covered == set()


# At a site for members, the rest of the table is for accounts alone.
PAST_THE_DOOR = (
    r"/(healthz|readyz|robots|about|privacy|language|manifest|service-worker|offline|icons"
    r"|admin/login|accounts/(login|logout|reset)|api/v1/token|(api/v1/)?parties/\{party)"
)
GUESTS_OWN = r"/accounts/(notices|muted|data|delete)/"


@pytest.mark.django_db
def test_a_site_for_members_shuts_every_other_route(settings):
    sessions, names = make_cast()
    settings.ACCESS = "invite"
    sessions = {role: sessions[role] for role in ("anonymous", "guest", "host")}
    wrong = []
    for method, path, body, expected in ROUTES:
        admitted = {"guest", "host"} if re.match(GUESTS_OWN, path) else {"host"}
        if re.match(PAST_THE_DOOR, path):
            admitted = set(sessions)
        elif path == "/api/v1/accounts/":
            admitted = NOBODY
        body = {k: v.format(**names) if isinstance(v, str) else v for k, v in body.items()}
        if (got := who_may(sessions, method, path.format(**names), body)) != expected & admitted:
            wrong.append((method, path, got))
    assert not wrong


def test_each_socket_message_is_open_to_exactly_those_in_the_table(site_with_cast):
    site, sessions, names = site_with_cast
    types = {kind.__struct_config__.tag for kind in typing.get_args(protocol.ClientMessage)}
    assert types == {message["type"] for message, _ in MESSAGES}
    allowed = [set() for _ in MESSAGES]
    for role, session in sessions.items():
        headers = {"Cookie": f"sessionid={session}", "Origin": site.url}
        url = f"{site.socket_url}/ws/matches/{names['match']}/"
        with Socket(url, additional_headers=headers) as socket:
            socket.wait_for_start()
            socket.ask("signal", seat=-1)  # whatever came with connecting has now been read
            for roles, (message, _) in zip(allowed, MESSAGES, strict=True):
                sent = socket.send(**message)
                answer_type = {"sync": "snapshot", "heartbeat": "heartbeat"}.get(message["type"])
                answer = socket.expect(**{"type": answer_type} if answer_type else {"id": sent})
                if answer.get("code") != "not_your_action":
                    roles.add(role)
    assert allowed == [expected for _, expected in MESSAGES]
    with pytest.raises(InvalidStatus):
        Socket(url, additional_headers={"Authorization": "Token revoked"})


def test_a_site_for_members_shuts_every_socket_but_a_partys(tmp_path):
    with Site(tmp_path, MAZESITE_ACCESS="invite") as site:
        code = "import json, tests.support.cast as cast; print(json.dumps(cast.make_cast()))"
        sessions, names = json.loads(site.shell(code))

        def connect(path, role):
            headers = {"Cookie": f"sessionid={sessions[role]}", "Origin": site.url}
            url = f"{site.socket_url}/ws/{path.format(**names)}"
            return Socket(url, additional_headers=headers)

        def opens(path, role):
            try:
                with connect(path, role):
                    return True
            except InvalidStatus:
                return False

        shut = ["matches/{match}/", "lobbies/{code}/", "lobbies/"]
        for path in [*shut, *(f"{each}?screen" for each in shut)]:
            assert [r for r in ("anonymous", "guest", "host") if opens(path, r)] == ["host"], path
        assert not opens("queue/", "guest")
        assert opens("parties/{party}/", "guest")
        with connect("lobbies/{code}/?screen", "host") as screen:
            visitor = Visitor(site)
            visitor.http.cookies["sessionid"] = sessions["host"]
            visitor.submit("/accounts/logout/")
            with pytest.raises(ConnectionClosed, match="4401"):
                screen.expect(type="never")
