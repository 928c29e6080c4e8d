"""Two workers behave as one site, on SQLite and on PostgreSQL."""

import json
import signal
from collections import Counter
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.cluster.cluster import at_once, on
from tests.cluster.visitor import Visitor
from tests.support.client import PASSWORD
from tests.support.play import shortest_way
from tests.support.services import wait_until


def stored_events(site, match_id):
    rows = site.query(
        "SELECT body FROM games_matchevent WHERE match_id = %s ORDER BY seq", match_id
    )
    return [json.loads(body) for (body,) in rows]


def bot_moves(site, match_id):
    return [e for e in stored_events(site, match_id) if (e["id"] or "").startswith("bot-")]


def test_of_racing_moves_on_one_hero_one_wins_and_all_see_one_order(cluster):
    match_id, players, sockets = cluster.seat_two()
    other_tabs = [players[0].socket(match_id, cluster.b), players[1].socket(match_id, cluster.a)]
    everybody = [*sockets, *other_tabs]
    for turn in range(30):
        legal = [socket.snapshot()["state"]["legal"] for socket in sockets]
        moves = [[act for act in acts if act["action"] != "explore"] for acts in legal]
        movable = Counter(hero for acts in moves for hero in {act["hero"] for act in acts})
        [(hero, _)] = movable.most_common(1)
        racers = [
            (socket, mine[turn % len(mine)])
            for socket, acts in zip(everybody, moves * 2, strict=True)
            if (mine := [act for act in acts if act["hero"] == hero])
        ]
        sent = [(socket, socket.send("act", **act)) for socket, act in racers]
        answers = [socket.expect(id=command_id) for socket, command_id in sent]
        outcomes = Counter(answer.get("code", "won") for answer in answers)
        assert outcomes == {"won": 1, "stale": len(racers) - 1}
    for socket in everybody:
        socket.snapshot()
        socket.close()
        assert socket.events()[-30:] == stored_events(cluster.a, match_id)[-30:]


def test_a_restart_returns_players_to_their_seats_and_bots_carry_on_acting_once(cluster):
    host = cluster.a.sign_up()
    botted = host.start_match(
        bots=7, game="mall", private=True, clock_seconds=None, bot_pace="fast"
    )
    watching = [host.socket(botted, site) for site in cluster.sites]
    match_id, players, sockets = cluster.seat_two()
    for socket in sockets:
        command = {"id": "before", **socket.snapshot()["state"]["legal"][0]}
        last = socket.ask("act", **command)
    before = sockets[1].snapshot()
    wait_until(lambda: len(bot_moves(cluster.a, botted)) >= 3, "the bots")

    at_once(cluster.a.stop, partial(cluster.b.stop, signal.SIGTERM))
    made = len(bot_moves(cluster.a, botted))
    at_once(cluster.a.start, cluster.b.start)

    with players[1].socket(match_id, cluster.a) as back:
        assert (back.first["seat"], back.first["seq"]) == (1, before["seq"])
        assert back.first["state"] | {"now": 0} == before["state"] | {"now": 0}
        assert back.ask("act", **command) == last
    watching += [host.socket(botted, site) for site in cluster.sites]
    wait_until(lambda: len(bot_moves(cluster.a, botted)) >= made + 3, "the bots to carry on")
    slots = [(move["seat"], move["id"]) for move in bot_moves(cluster.a, botted)]
    assert len(slots) == len(set(slots))
    for socket in (*sockets, *watching):
        socket.close()


def test_losing_access_closes_sockets_on_the_other_worker(cluster):
    a, b = cluster.sites
    players = [a.sign_up() for _ in range(6)]
    leaver, changer, banned, deleted, revoked, bystander = players
    match_id = bystander.post("matches/", game="maze")["id"]
    browsers = {player: Visitor(a).log_in(player.name) for player in players[:4]}
    doomed = [browser.socket(match_id, b) for browser in browsers.values()]
    doomed += [player.socket(match_id, b) for player in (changer, banned, deleted, revoked)]
    with bystander.socket(match_id, b) as spared:
        browsers[leaver].submit("/accounts/logout/")
        browsers[deleted].submit(
            "/accounts/delete/", password=PASSWORD, sure="on", whose=deleted.name
        )
        new = {"new_password1": "a second secret", "new_password2": "a second secret"}
        Visitor(a).log_in(changer.name).submit("/accounts/password/", old_password=PASSWORD, **new)
        a.shell(
            f"ApiToken.objects.filter(player__username='{revoked.name}').delete();"
            f"p = Player.objects.get(username='{banned.name}'); p.is_active = False; p.save()"
        )
        for socket in doomed:
            with pytest.raises(ConnectionClosed) as closed:
                socket.expect(type="never")
            assert closed.value.rcvd.code == 4401
        assert spared.snapshot()["seat"] == 0


def test_chat_and_lobby_changes_cross_workers(cluster):
    host, friend = cluster.a.sign_up(), cluster.b.sign_up()
    code = host.post("lobbies/", game="mall")["code"]
    with friend.open(f"/ws/lobbies/{code}/") as there, host.open(f"/ws/lobbies/{code}/") as here:
        for speaker, listener in ((here, there), (there, here)):
            speaker.ask("chat", text="hello")
            listener.expect(type="chat", text="hello")
        friend.post(f"lobbies/{code}/join/")
        here.expect(type="changed")
        match_id = host.post(f"lobbies/{code}/start/")["match"]
        assert there.expect(type="next_match")["match"] == match_id
        assert len([frame for frame in there.frames if frame["type"] == "chat"]) == 2


def test_the_last_seat_and_the_start_happen_once(cluster):
    host = cluster.a.sign_up()
    rivals = [site.sign_up() for site in cluster.sites * 4]
    for _ in range(3):
        code = host.post("lobbies/", game="classic")["code"]
        for early in rivals[:2]:
            early.post(f"lobbies/{code}/join/")
        joins = at_once(*(partial(late.http.post, f"lobbies/{code}/join/") for late in rivals[2:]))
        assert Counter(answer.status_code for answer in joins) == {200: 1, 409: 5}
        tabs = [on(site, host) for site in cluster.sites * 3]
        starts = at_once(*(partial(tab.http.post, f"lobbies/{code}/start/") for tab in tabs))
        assert Counter(answer.status_code for answer in starts) == {201: 1, 409: 5}
        assert len(host.get(f"lobbies/{code}/")["seats"]) == 4


def test_concurrent_finishes_all_store(cluster):
    runs = []
    for site in cluster.sites * 8:
        player = site.sign_up()
        match_id = player.post("matches/", game="maze")["id"]
        socket = player.socket(match_id)
        *way, last = shortest_way(socket.first["state"])
        for action in way:
            socket.ask("act", action=action)
        runs.append((player, match_id, socket, last))
    at_once(*(partial(socket.ask, "act", action=last) for _, _, socket, last in runs))
    for player, match_id, socket, _ in runs:
        socket.close()
        [seat] = player.get(f"matches/{match_id}/")["players"]
        assert (seat["status"], seat["steps"]) == ("won", socket.first["state"]["par"])
        assert "stalled" not in {frame["type"] for frame in socket.frames}
