"""A solo run's result panel comes on its socket, for a page that asks."""

import re

import pytest

from tests.cluster.visitor import Visitor
from tests.support.play import shortest_way


def without_tokens(html):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", html).strip()


def new_run(player):
    return f"/ws/matches/{player.post('matches/', game='maze')['id']}/?result"


def win(socket):
    for action in shortest_way(socket.snapshot()["state"]):
        assert socket.ask("act", action=action)["kind"] == "moved"


def kinds_heard(socket):
    socket.snapshot()
    return {frame["type"] for frame in socket.frames}


@pytest.mark.parametrize("route", ["matches/", "daily/"])
def test_it_follows_the_last_event_and_is_the_panel_that_a_request_gets(site, route):
    player = site.sign_up()
    browser, match_id = Visitor(site).log_in(player.name), player.post(route, game="maze")["id"]
    with browser.socket(match_id, query="?result") as socket:
        win(socket)
        assert "result" not in {frame["type"] for frame in socket.frames}
        sent = socket.expect(type="result")["html"]
    assert "Perfect route!" in sent
    assert without_tokens(sent) == without_tokens(
        browser.http.get(f"/matches/{match_id}/result/").text
    )
    assert set(re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', sent)) == {"blank"}


def test_each_socket_that_asks_gets_its_own_view_however_late_it_comes(site):
    player = site.sign_up()
    match_id = player.post("matches/", game="maze")["id"]
    path = f"/ws/matches/{match_id}/?result"
    with player.socket(match_id) as socket, site.anonymous().open(path) as watcher:
        win(socket)
        assert f"{player.name}</bdi> solved it" in watcher.expect(type="result")["html"]
        with player.open(f"{path}&language=de") as late:
            assert "Nochmal" in late.expect(type="result")["html"]
        assert "result" not in kinds_heard(socket)


def test_a_run_that_is_ended_from_outside_gets_it_too(site):
    player = site.sign_up()
    with player.open(new_run(player)) as socket:
        socket.ask("act", action=shortest_way(socket.receive()["state"])[0])
        player.post("matches/", game="maze")
        assert "Play again" in socket.expect(type="result")["html"]


def test_a_table_fetches_its_result_instead(site):
    player = site.sign_up()
    table = player.start_match(bots=1, game="mall")
    with player.open(f"/ws/matches/{table}/?result") as socket:
        socket.ask("leave")
        assert socket.snapshot()["state"]["status"] == "abandoned"
        # Results are drawn in the order asked, so the table's would have come before this one.
        with player.open(new_run(player)) as run:
            run.ask("leave")
            run.expect(type="result")
        assert "result" not in kinds_heard(socket)
