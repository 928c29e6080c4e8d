"""Somebody who never stops moving, on a real server."""

import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.site import Site

pytestmark = [pytest.mark.long, pytest.mark.service]

BACK = {"north": "south", "south": "north", "east": "west", "west": "east"}
LIMITS = {"MAZESITE_SOCKET_MESSAGES_PER_SECOND": "2000", "MAZESITE_LIMIT_STORED_MB": "3"}


def shuttle(player):
    """Moves a hero to and fro in a match with no clock, and gives the event that ends it."""
    with player.socket(player.start_match(game="mall", clock_seconds=None)) as socket:
        state = socket.wait_for_start()["state"]
        squares = [square for tile in state["tiles"] for square in tile["squares"]]
        plain = [each["at"] for each in squares if not (each.get("kind") or each.get("door"))]
        there = next(
            act
            for act in state["legal"]
            if act["action"] in BACK and act["from"] in plain and act["to"] in plain
        )
        back = there | {"action": BACK[there["action"]], "from": there["to"], "to": there["from"]}
        for _ in range(200):
            ids = [socket.send("act", **act) for act in [there, back] * 50]
            socket.expect(id=ids[-1])
            if (last := socket.events()[-1])["kind"] == "ended":
                return last
            socket.frames.clear()
            time.sleep(0.05)  # to keep under the frame rate
    return None


def test_the_match_ends_with_its_log_and_the_next_with_the_hours_allowance(tmp_path):
    with Site(tmp_path, **LIMITS) as site:
        last = shuttle(site.sign_up())
        assert (last["seq"], last["changes"][-1]["ending"]) == (11_001, "too_long")
        with pytest.raises(ConnectionClosed) as closed:
            shuttle(site.sign_up())
        assert closed.value.rcvd.code == 4429
        assert "Traceback" not in site.log
