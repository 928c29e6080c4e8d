import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.client import PASSWORD
from tests.support.play import shortest_way
from tests.support.services import wait_until
from tests.support.site import Site

pytestmark = pytest.mark.service

HELD_SITE = (sys.executable, str(Path(__file__).with_name("held_site.py")))
DAPHNES_OWN_PATIENCE_S = 5


def held_site(folder):
    return Site(folder, command=HELD_SITE, PYTHONPATH=str(Path(__file__).parents[2]))


def test_a_socket_that_waits_its_turn_in_a_crowd_is_not_dropped(tmp_path):
    with held_site(tmp_path) as site, ThreadPoolExecutor(1) as visitor:
        player = site.sign_up()
        match_id = player.post("matches/", game="maze")["id"]
        (tmp_path / "crowd").touch()
        opening = visitor.submit(player.socket, match_id)
        wait_until(lambda: any(tmp_path.glob("holding-match-*")))
        time.sleep(DAPHNES_OWN_PATIENCE_S + 3)
        (tmp_path / "release").touch()
        with opening.result() as socket:
            assert socket.first["type"] == "snapshot"


def test_a_whole_run_is_played_while_queries_and_password_checks_hang(tmp_path):
    with held_site(tmp_path) as site, ThreadPoolExecutor(4) as visitors:
        player = site.sign_up()
        match_id = player.post("matches/", game="maze")["id"]
        login = {"username": player.name, "password": PASSWORD}
        slow = [visitors.submit(site.anonymous().get, "leaderboards/maze/") for _ in range(2)]
        slow += [visitors.submit(site.anonymous().post, "token/", **login) for _ in range(2)]
        wait_until(lambda: len(list(tmp_path.glob("holding-*"))) == len(slow))  # every thread

        with player.socket(match_id) as socket:
            for action in shortest_way(socket.first["state"]):
                socket.ask("act", action=action)
            assert socket.snapshot()["state"]["status"] == "won"

        assert not any(request.done() for request in slow)
        (tmp_path / "release").touch()
        assert all(request.result() for request in slow)
