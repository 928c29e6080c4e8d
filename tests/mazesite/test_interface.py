"""A program that knows only the names which the docs promise to keep."""

import time

import pytest

PAGES = """
    / /maze/ /lobbies/ /lobbies/{code}/ /matches/{match}/ /leaderboards/ /players/{name}/
    /accounts/signup/ /accounts/login/ /accounts/logout/ /admin/ /api/docs/ /healthz
""".split()  # noqa: SIM905


@pytest.mark.parametrize("game", ["classic", "mall", "tabletop"])
def test_a_lobby_is_filled_and_its_match_played_from_legal_alone(site, game):
    host, friend = site.sign_up(), site.sign_up()
    lobby = host.http.post("lobbies/", json={"game": game, "tile_set": game})
    code = lobby.json()["code"]
    assert (lobby.status_code, friend.get(f"lobbies/{code}/")["match"]) == (201, None)
    assert friend.http.post(f"lobbies/{code}/join/").status_code == 200
    assert [host.http.post(f"lobbies/{code}/bots/").status_code for _ in "12"] == [201, 201]
    started = host.http.post(f"lobbies/{code}/start/")
    match = started.json()["match"]
    assert (started.status_code, friend.get(f"lobbies/{code}/")["match"]) == (201, match)

    with host.socket(match) as mine, friend.socket(match) as theirs:
        state = mine.wait_for_start()["state"]
        assert set(state["heroes"]) == {"yellow", "orange", "green", "purple"}
        assert (len(state["hands"]), state["status"]) == (4, "playing")
        assert 0 < state["remaining_ms"] <= 180_000
        signal = mine.ask("signal", seat=1)
        assert signal["type"] == "event" or signal["code"] == "cooldown"  # a bot was first
        assert mine.ask("chat", text="hello")["code"] == "silence"
        not_held = min({"north", "south", "east"} - set(state["hands"][0]))
        act = {"action": not_held, "hero": "green", "from": state["heroes"]["green"]}
        assert mine.ask("act", **act)["code"] == "not_your_action"
        made = None
        while made is None:  # the bots move heroes too, so a legal act may come too late
            time.sleep(0.1)
            for socket in (mine, theirs):
                for act in socket.snapshot()["state"]["legal"][:1]:
                    answer = socket.ask("act", **act)
                    made = answer if answer["type"] == "event" else made
    assert made in host.get(f"matches/{match}/events/", page_size=500)["results"]

    for page in PAGES:
        url = site.url + page.format(code=code, match=match, name=host.name)
        assert host.http.get(url, follow_redirects=True).status_code == 200, page
