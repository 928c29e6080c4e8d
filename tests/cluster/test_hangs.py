"""Parts that hang or come back late, and what that must not cost a player."""

import signal
import time

import psycopg
import pytest

from games.matches.endings import LOCK_ID
from lobbies.live.outage_detector import INTERRUPTED_AFTER_S
from lobbies.live.presence import LEASE, RENEW_EVERY_S
from mazesite.serving import PING_INTERVAL_S, PING_TIMEOUT_S
from tests.support.faults import frozen
from tests.support.play import HUMAN_MS, shortest_way
from tests.support.services import wait_until
from tests.support.site import Site

STALLED = {"type": "stalled", "stalled": True}
GONE_A_RENEWAL_AGO = (
    "SELECT 1 FROM lobbies_presence JOIN lobbies_worker w ON w.id = worker_id "
    f"WHERE (julianday(until) - julianday(left_at)) * 86400 > {LEASE.seconds + RENEW_EVERY_S}"
)


def result(site, match_id):
    wait_until(lambda: site.anonymous().get(f"matches/{match_id}/")["status"] != "playing")
    return site.query("SELECT is_void, unranked FROM games_match WHERE id = %s", match_id)[0]


def test_with_postgres_hung_players_are_told_and_keep_their_sockets(on_postgres, postgres):
    site = on_postgres.b  # uvicorn, which stops reading a socket whose frames pile up
    runner = site.sign_up()
    match_id = runner.post("matches/", game="maze")["id"]
    with runner.socket(match_id) as mover, runner.socket(match_id, on_postgres.a) as idle:
        first, *rest = shortest_way(mover.first["state"])
        with frozen(postgres.process):
            assert idle.receive() == STALLED
            ids = [mover.send("act", action=action) for action in (first, *rest[:3])]
            until = time.monotonic() + PING_INTERVAL_S + PING_TIMEOUT_S + 2
            while time.monotonic() < until:
                mover.send("heartbeat")
                mover.expect(type="heartbeat")
                mover.expect(**STALLED)
        assert [mover.expect(type="event")["id"] for _ in ids] == ids
        idle.expect(type="stalled", stalled=False)
        for action in rest[3:]:
            mover.ask("act", action=action)
    assert result(site, match_id) == (False, "outage")


def test_a_host_that_froze_while_entering_a_result_holds_up_no_move(on_postgres):
    site = on_postgres.a
    runner = site.sign_up()
    with psycopg.connect(site.environment["DATABASE_URL"]) as frozen_host:
        frozen_host.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_ID])
        for _run in range(2):
            with runner.socket(runner.post("matches/", game="maze")["id"]) as socket:
                answers = [socket.ask("act", action=a) for a in shortest_way(socket.first["state"])]
                assert answers[-1]["changes"][-1]["status"] == "won"
        assert len(site.query("SELECT * FROM games_unannouncedending")) >= 2
    wait_until(lambda: not site.query("SELECT * FROM games_unannouncedending"), "the results")


def test_with_redis_hung_a_player_on_another_worker_hears_of_the_rematch(on_postgres):
    host, friend = on_postgres.a.sign_up(), on_postgres.b.sign_up()
    code = host.post("lobbies/", game="mall")["code"]
    friend.post(f"lobbies/{code}/join/")
    first = host.post(f"lobbies/{code}/start/")["match"]
    with host.socket(first) as near, friend.socket(first) as far, frozen(on_postgres.redis.process):
        for socket in (near, far):
            socket.wait_for_start()
        for socket in (near, far):
            socket.ask("vote", motion="give_up")
        far.snapshot()
        host.post(f"lobbies/{code}/start/")
        far.expect(type="changed")


@pytest.mark.parametrize(
    "how", [signal.SIGTERM, pytest.param(signal.SIGKILL, marks=pytest.mark.long)]
)
def test_a_restart_gives_a_daily_its_time_back_and_voids_the_loss_that_it_caused(tmp_path, how):
    with Site(tmp_path) as site:
        runner, robber, quitter = (site.sign_up() for _ in range(3))
        daily, left = runner.post("daily/")["id"], quitter.post("matches/", game="maze")["id"]
        with quitter.socket(left) as socket:
            socket.ask("act", action=shortest_way(socket.first["state"])[0])
        with runner.socket(daily) as socket:
            *way, last = shortest_way(socket.first["state"])
            for action in way:
                time.sleep(HUMAN_MS / 1000)
                socket.ask("act", action=action)
            # Whoever left within a renewal of the stop counts as cut off.
            wait_until(lambda: site.query(GONE_A_RENEWAL_AGO), "a renewal well after the leaving")
        mall = robber.start_match(game="mall", clock_seconds=INTERRUPTED_AFTER_S + 3)
        with runner.socket(daily), robber.socket(mall) as other:
            other.wait_for_start()
            site.stop(how)
        down_since = time.monotonic()
        time.sleep(INTERRUPTED_AFTER_S + 3)
        site.start()
        down_ms = (time.monotonic() - down_since) * 1000
        with runner.socket(daily) as socket, robber.socket(mall), quitter.socket(left):
            won_at = socket.ask("act", action=last)["at"]
        assert result(site, mall) == (True, "outage")
        [(time_ms, unranked)] = site.query(
            "SELECT time_ms, unranked FROM games_match WHERE id = %s", daily
        )
        assert (time_ms <= won_at - down_ms, unranked) == (True, "")
        assert not site.query("SELECT * FROM games_interruption WHERE match_id = %s", left)
        again = runner.post("daily/")["id"]
        assert site.query("SELECT is_practice FROM games_match WHERE id = %s", again) == [(1,)]
