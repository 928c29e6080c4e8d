"""The list of lobbies is read once for all who look, and a change makes few of them ask again."""

import asyncio
import time
from types import SimpleNamespace

from lobbies.consumers.lobby import LobbyConsumer
from lobbies.live import pacing
from lobbies.live.broadcasts import CHANGED, seated_in
from lobbies.lobby import actions, listing

LIVE = {"X-Live": "1"}


def test_a_viewer_gets_the_list_and_then_only_the_rows_that_change(site):
    host, friend, anybody = site.sign_up(), site.sign_up(), site.anonymous()
    quiet, busy = (each.post("lobbies/", game="mall")["code"] for each in (site.sign_up(), host))
    with (
        anybody.open("/ws/lobbies/?language=en-gb") as viewer,
        anybody.open("/ws/lobbies/?language=../nonsense") as confused,
        anybody.open("/ws/lobbies/") as program,
    ):
        whole = viewer.expect(type="lobbies")
        assert whole["codes"][:2] == [busy, quiet]
        assert list(whole["html"]) == whole["codes"]
        assert "1 of 8 players" in confused.expect(type="lobbies")["html"][busy]

        friend.post(f"lobbies/{busy}/join/")
        while busy not in (change := viewer.expect(type="lobbies"))["html"]:
            pass  # another test's lobby has left the list
        assert "2 of 8 players" in change["html"][busy]
        assert quiet in change["codes"]
        assert quiet not in change["html"]
        program.expect(type="changed")
    assert {frame["type"] for frame in viewer.frames} == {"lobbies"}


def test_the_page_shows_each_change_and_reads_nothing_between_them(
    cast, client, django_assert_num_queries
):
    lobby = actions.create(cast["ann"], {"game": "mall"})
    actions.create(cast["ben"], {"game": "mall", "private": True})
    with django_assert_num_queries(1):
        assert [(row.host, row.taken) for row in listing.listed()] == [("ann", 1)]
    with django_assert_num_queries(0):
        assert "1 of 8 players" in client.get("/lobbies/", headers=LIVE).text
    actions.join(lobby, cast["cat"], ready=False)
    assert "2 of 8 players" in client.get("/lobbies/").text


def test_the_home_pages_tables_are_drawn_once_and_hold_nobodys_token(
    cast, client, django_assert_num_queries
):
    lobby = actions.create(cast["ann"], {"game": "mall"})
    client.get("/")
    with django_assert_num_queries(0):
        shared = client.get("/now/").text
    assert f"/lobbies/{lobby.code}/do/" in shared
    assert "csrf" not in shared


def test_a_crowd_is_told_in_turn_and_once_for_many_changes(monkeypatch):
    monkeypatch.setattr(pacing, "BURST", 2)
    told = []

    async def change_twice():
        now = time.monotonic()
        monkeypatch.setattr(time, "monotonic", lambda: now)
        pacer, everybody_knows = pacing.Pacer(per_second=100), asyncio.Event()
        sockets = [lambda frame, name=name: told.append((name, frame)) for name in "abcde"]
        pacer.tell(sockets)
        pacer.tell(sockets)
        pacer.forget(sockets[3])
        assert told == [("a", CHANGED.frame), ("b", CHANGED.frame)]
        pacer.tell([lambda _frame: everybody_knows.set()])
        monkeypatch.undo()
        await asyncio.wait_for(everybody_knows.wait(), 30)

    asyncio.run(change_twice())
    assert "".join(name for name, _frame in told) == "abceab"


def test_a_lobbys_players_hear_of_a_change_at_once_and_its_watchers_in_turn(cast):
    lobby = actions.create(cast["ann"], {"game": "mall"})
    at_once, in_turn = [], []

    def socket_of(player):
        socket = LobbyConsumer()
        socket.scope, socket.player = {"url_route": {"kwargs": {"code": lobby.code}}}, player
        socket.push = lambda _frame: at_once.append(player)
        socket._pacer = SimpleNamespace(tell=lambda _sockets: in_turn.append(player))
        socket.look_up()
        return socket

    sockets = [socket_of(each) for each in (cast["ann"], cast["ben"], None)]
    actions.join(lobby, cast["ben"], ready=False)
    for news in (CHANGED, CHANGED._replace(first_for=seated_in(lobby))):
        for socket in sockets:
            socket.hear(news)
    assert at_once == [cast["ann"], cast["ann"], cast["ben"]]
    assert in_turn == [cast["ben"], None, None]
