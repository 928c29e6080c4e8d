"""A server on SQLite, whose disk and clock are watched and steered: see machine.c."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.cluster.test_hangs import STALLED, result
from tests.cluster.test_outages import readiness
from tests.support.play import shortest_way
from tests.support.services import find_program, wait_until
from tests.support.site import MANAGE, Site

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs LD_PRELOAD")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machine")
    compiler, library = find_program("cc", install="apt-get install gcc"), folder / "machine.so"
    source = Path(__file__).with_name("machine.c")
    subprocess.run([compiler, "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    with Site(folder, command=("env", f"LD_PRELOAD={library}", *MANAGE)).skip_first_start() as site:
        yield site
        assert "Traceback" not in site.log


def test_no_sign_up_or_move_is_acknowledged_before_its_sync(server):
    def syncs():
        return (server.folder / "syncs").stat().st_size

    server.sign_up()
    before = syncs()
    runner = server.sign_up()
    assert syncs() > before
    with runner.socket(runner.post("matches/", game="maze")["id"]) as socket:
        for action in shortest_way(socket.first["state"]):
            before = syncs()
            assert socket.ask("act", action=action)["type"] == "event"
            assert syncs() > before


def test_with_the_disk_hung_players_are_told_and_their_moves_wait(server):
    runner, hung = server.sign_up(), server.folder / "hung"
    match_id = runner.post("matches/", game="maze")["id"]
    with runner.socket(match_id) as socket:
        first, second, *_rest = shortest_way(socket.first["state"])
        socket.ask("act", action=first)
        hung.touch()
        try:
            socket.expect(**STALLED)  # though nobody has moved
            move = socket.send("act", action=second)
            socket.send("heartbeat")
            socket.expect(type="heartbeat")
            assert readiness(server) == 503
            assert [socket.receive() for _ in range(3)] == [STALLED] * 3
            assert server.state(match_id).runners[0].steps == 1
        finally:
            hung.unlink()
        assert socket.expect(type="event")["id"] == move
    wait_until(lambda: readiness(server) == 200)


def test_a_laptop_that_sleeps_makes_no_real_loss(server):
    stays, drops = server.sign_up(), server.sign_up()
    matches = [player.start_match(game="mall", clock_seconds=180) for player in (stays, drops)]
    with stays.socket(matches[0]) as kept, drops.socket(matches[1]) as lost:
        kept.wait_for_start()
        lost.wait_for_start()
        (server.folder / "slept").touch()
        lost.close()
        assert result(server, matches[0]) == (True, "outage")
    with drops.socket(matches[1]):
        assert result(server, matches[1]) == (True, "outage")
