"""Dropping, leaving and arriving late, on a real server."""

from tests.cluster.visitor import Visitor
from tests.support.services import wait_until


def at_one_table(site, game):
    host, friend = site.sign_up(), site.sign_up()
    options = {"clock_seconds": None} if game == "mall" else {}
    code = host.post("lobbies/", game=game, **options)["code"]
    friend.post(f"lobbies/{code}/join/")
    match_id = host.post(f"lobbies/{code}/start/")["match"]
    return code, friend, host.socket(match_id), friend.socket(match_id)


def test_a_silent_player_is_shown_away_and_covered_20_s_after_their_last_heartbeat(site):
    _code, friend, stays, drops = at_one_table(site, "mall")
    drops.wait_for_start()
    drops.send("heartbeat", again_ms=2000)
    last_beat = drops.expect(type="heartbeat")["now"]
    stays.expect(type="away", seats=[1])
    # By the match's own clock. Counted from the third missed beat, it would be 26 s.
    assert 19_900 <= stays.expect(kind="cover_changed")["at"] - last_beat < 25_900
    with friend.socket(stays.connection.request.path.split("/")[-2]):
        stays.expect(type="away", seats=[])
    stays.close()


def test_leaving_frees_the_lobby_seat_tells_the_new_host_and_ends_ones_say(site):
    code, friend, leaver, stays = at_one_table(site, "mall")
    leaver.wait_for_start()
    assert leaver.ask("leave", id="bye")["kind"] == "left"
    stays.expect(type="notice")
    wait_until(lambda: friend.get(f"lobbies/{code}/")["host"] == friend.name, "the new host")
    assert len(friend.get(f"lobbies/{code}/")["seats"]) == 1
    assert leaver.ask("leave", id="bye")["kind"] == "left"
    assert leaver.ask("signal", seat=1)["code"] == "not_your_action"
    for socket in (leaver, stays):
        socket.close()


def test_a_guest_who_logs_in_during_a_match_is_still_in_their_seat(site):
    host, account, browser = site.sign_up(), site.sign_up(), Visitor(site)
    code = host.post("lobbies/", game="mall", clock_seconds=None)["code"]
    browser.http.get(f"/lobbies/{code}/")
    for button in ("join", "ready"):
        form = {"do": button, "csrfmiddlewaretoken": browser.http.cookies["csrftoken"]}
        browser.http.post(f"/lobbies/{code}/do/", data=form)
    match_id = host.post(f"lobbies/{code}/start/")["match"]
    with host.socket(match_id) as stays, browser.log_in(account.name).socket(match_id) as socket:
        assert socket.first["seat"] == 1
        assert stays.expect(type="players")["players"][1]["name"] == account.name
