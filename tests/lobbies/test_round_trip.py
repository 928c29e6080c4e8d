"""Each server measures a player's round trip itself."""

import time

import pytest

from tests.support.client import Socket
from tests.support.latency_proxy import LatencyProxy
from tests.support.play import shortest_way
from tests.support.site import Site


@pytest.fixture(params=["daphne", "uvicorn"])
def served(request, tmp_path):
    if request.param == "daphne":
        yield request.getfixturevalue("site")
    else:
        with Site(tmp_path, "--server", "uvicorn") as site:
            yield site


def solve(player, socket_url, **claims):
    """Gives the round trip that was taken off."""
    match_id = player.post("matches/", game="maze")["id"]
    with Socket(
        f"{socket_url}/ws/matches/{match_id}/", additional_headers=player.headers
    ) as socket:
        state = socket.expect(type="snapshot")["state"]
        time.sleep(0.4)
        sent = [socket.send("act", action=action, **claims) for action in shortest_way(state)]
        last = socket.expect(id=sent[-1])
    lag_ms = socket.events()[0]["changes"][0].get("lag_ms", 0)
    match = player.get(f"matches/{match_id}/")
    told = {match["time_ms"], match["players"][0]["time_ms"], last["changes"][1]["time_ms"]}
    assert told == {last["at"] - state["starts_at"] - lag_ms}
    return lag_ms


@pytest.mark.service
def test_distance_is_taken_off_and_a_clients_word_is_not(served):
    player = served.sign_up()
    with LatencyProxy(served, round_trip_s=0.2) as far:
        assert 195 <= solve(player, far.url.replace("http", "ws")) <= 250
    assert solve(player, served.socket_url, lag_ms=250, round_trip_ms=250, rtt=250) < 250
