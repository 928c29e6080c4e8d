"""Long silences, and stores that fail."""

import resource
import time
from contextlib import contextmanager
from functools import partial

import httpx
import pytest
import redis

from lobbies.models import topics
from tests.cluster.cluster import at_once
from tests.cluster.faults.rounds import present_players
from tests.support import faults
from tests.support.play import shortest_way
from tests.support.services import wait_until
from tests.support.site import Site

IDLE_S = 25
SHOW_TIMEOUTS = """
from django.db import connection, transaction
from mazesite.serving.connections import prepare_for_serving
def show(sql="SHOW idle_in_transaction_session_timeout"):
    print(connection.cursor().execute(sql).fetchone()[0])
with transaction.atomic():
    show()
connection.close()
prepare_for_serving()
with transaction.atomic():
    show()
show()
rows = MazeLayout.objects.iterator(1)
next(rows)
show("SELECT count(*) FROM pg_cursors WHERE name <> ''")
"""
WITH_A_SILENT_POOL = """
import asyncio, os, signal, socket
from django.db import connection
from games.models import Match
from lobbies.live.database_threads import log_reader
connection.ensure_connection()
line = socket.socket(fileno=os.dup(connection.connection.fileno()))
print(line.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT))
backend = connection.connection.info.backend_pid
connection.close()
async def read():
    await asyncio.wait_for(log_reader.run(Match.objects.exists), 30)
    print("answered")
os.kill(backend, signal.SIGSTOP)
try:
    asyncio.run(read())
finally:
    os.kill(backend, signal.SIGCONT)
"""


def is_heard(speaker, listener):
    """Chat has no way to another worker but Redis."""
    line = speaker.ask("chat", text="hello")["line"]
    try:
        return listener.expect(type="chat", line=line, timeout=1)
    except TimeoutError:
        return False


@pytest.fixture(scope="module", autouse=True)
def left_waiting(on_sqlite):
    """Sets up the two long waits first, so that the other tests run during them."""
    a, b = on_sqlite.sites
    runner, host, victim = (a.sign_up() for _ in range(3))
    run_id = runner.post("matches/", game="maze")["id"]
    idle = [runner.socket(run_id, site) for site in (a, b)]
    idle_since = time.monotonic()
    match_id = host.start_match([victim], game="mall", private=True, clock_seconds=None)
    survivor = host.socket(match_id)
    with Site(a.folder, **a.environment) as doomed:
        ghost = victim.socket(match_id, doomed)
        assert len([row for row in present_players(a) if match_id in row[0]]) == 2
    with idle[0], idle[1], survivor, ghost:
        yield {"idle": (idle_since, *idle), "killed": (match_id, survivor)}


def test_with_redis_down_moves_are_acknowledged_and_all_catch_up_with_no_later_event(on_postgres):
    runner = on_postgres.a.sign_up()
    match_id = runner.post("matches/", game="maze")["id"]
    mover, early = (runner.socket(match_id, site) for site in on_postgres.sites)
    on_postgres.redis.stop()
    try:
        late = runner.socket(match_id, on_postgres.b)
        code = runner.post("lobbies/", game="mall")["code"]
        in_lobby = [runner.open(f"/ws/lobbies/{code}/", site) for site in on_postgres.sites]
        for action in shortest_way(mover.first["state"])[:3]:
            event = mover.ask("act", action=action)
            assert early.expect(type="event") == late.expect(type="event") == event
    finally:
        on_postgres.redis.start()
    for pair in ((mover, early), in_lobby, in_lobby[::-1]):
        wait_until(partial(is_heard, *pair), "Redis to carry chat again")
    for socket in (mover, early, late, *in_lobby):
        socket.close()


@contextmanager
def postgres_down(_cluster, postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def postgres_full(cluster, _postgres):
    return faults.postgres_full(cluster.a)


def readiness(site):
    return httpx.get(f"{site.url}/readyz", trust_env=False, timeout=15).status_code


def check_moves_wait_for(outage, site, other_site):
    runner = site.sign_up()
    match_id = runner.post("matches/", game="maze")["id"]
    with runner.socket(match_id) as mover, runner.socket(match_id, other_site) as watcher:
        with outage:
            ids = [mover.send("act", action=a) for a in shortest_way(mover.first["state"])[:2]]
            # It is said again and again, or a browser would take the socket for dead.
            assert [mover.receive() for _ in range(3)] == [{"type": "stalled", "stalled": True}] * 3
            assert readiness(site) == 503
        assert [mover.expect(type="event")["id"] for _ in ids] == ids
        assert {"type": "stalled", "stalled": False} in mover.frames
        assert [watcher.expect(type="event") for _ in ids] == mover.events()
    assert site.state(match_id).runners[0].steps == 2
    wait_until(lambda: readiness(site) == 200)
    for each in (site, other_site):
        assert each.anonymous().get(f"matches/{match_id}/")["status"] == "playing"


@pytest.mark.parametrize("outage", [postgres_down, postgres_full])
def test_while_postgres_fails_players_are_told_and_nothing_is_acknowledged(
    on_postgres, postgres, outage
):
    check_moves_wait_for(outage(on_postgres, postgres), *on_postgres.sites)
    check_moves_wait_for(outage(on_postgres, postgres), *on_postgres.sites[::-1])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_while_sqlite_cannot_write_players_are_told_and_nothing_is_acknowledged(tmp_path):
    with Site(tmp_path) as site:
        with faults.writes_fail(site):  # it shows with nobody playing, too
            assert [readiness(site), readiness(site)] == [503, 503]
        check_moves_wait_for(faults.writes_fail(site), site, site)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_on_a_full_disk_reading_works_and_the_api_asks_a_writer_to_come_back(tmp_path):
    with Site(tmp_path) as site:
        player = site.sign_up()
        with faults.writes_fail(site):
            for reader in (player, site.anonymous()):
                assert reader.get(f"players/{player.name}/")["name"] == player.name
            for page in ("/", "/leaderboards/", "/lobbies/"):
                assert player.http.get(site.url + page).status_code == 200
            refused = player.http.post("matches/", json={"game": "maze"})
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert refused.headers["Retry-After"]
        assert player.post("matches/", game="maze")


def test_while_postgres_hangs_the_site_is_not_ready(on_postgres, postgres):
    wait_until(lambda: [*map(readiness, on_postgres.sites)] == [200, 200])
    with faults.frozen(postgres.process):
        assert at_once(*(partial(readiness, site) for site in on_postgres.sites)) == [503, 503]
    wait_until(lambda: [*map(readiness, on_postgres.sites)] == [200, 200])


def test_a_serving_process_cannot_keep_a_transaction_idle_and_leaves_nothing_set(on_postgres):
    shown = on_postgres.a.shell(SHOW_TIMEOUTS).split()
    assert shown == ["0", "5s", "0", "0"]


def test_a_silent_connection_in_the_pool_times_out_and_holds_up_no_live_thread(on_postgres):
    assert on_postgres.a.shell(WITH_A_SILENT_POOL).split() == ["10000", "answered"]


def test_two_sites_on_one_redis_do_not_hear_each_other(on_sqlite, tmp_path):
    def channels():
        with redis.Redis.from_url(on_sqlite.redis.url) as client:
            return set(client.pubsub_channels(f"*{topics.EVERYWHERE}"))

    [shared_by_both_workers] = wait_until(channels)
    copied_key = {"MAZESITE_SECRET_KEY": (on_sqlite.a.folder / "secret_key").read_text()}
    with Site(tmp_path, REDIS_URL=on_sqlite.redis.url, **copied_key):
        wait_until(lambda: channels() - {shared_by_both_workers}, "a channel of its own")


def test_a_socket_idle_for_25_s_still_gets_events_and_chat(left_waiting):
    idle_since, mover, watcher = left_waiting["idle"]
    time.sleep(max(0, idle_since + IDLE_S - time.monotonic()))
    assert mover.ask("chat", text="still there?") == watcher.expect(type="chat")
    event = mover.ask("act", action=shortest_way(mover.first["state"])[0])
    assert watcher.expect(type="event") == event


def test_a_killed_worker_leaves_no_ghost_in_a_seat(on_sqlite, left_waiting):
    match_id, survivor = left_waiting["killed"]
    assert survivor.expect(kind="cover_changed", timeout=90)["changes"][0]["covered"] == [1]
    assert len([row for row in present_players(on_sqlite.a) if match_id in row[0]]) == 1
