"""The queue, a party and a crowd of watchers, on two workers with PostgreSQL and Redis."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import httpx
import pytest

from mazesite.environment import DATABASE_POOL_SIZE
from tests.cluster.cluster import at_once, on
from tests.support.client import Client
from tests.support.play import shortest_way
from tests.support.services import wait_until

LIVE_CONNECTIONS = 4  # the threads of lobbies.live.database
# With no passwords, which would take minutes to hash.
MAKE_PEOPLE = """
import json
with transaction.atomic():
    people = [Player.objects.create_guest(f"Stranger {n}") for n in range(%d)]
    print(json.dumps([ApiToken.objects.issue(each) for each in people]))
"""
WAITING = """
    SELECT hint FROM lobbies_queueticket JOIN games_apitoken USING (player_id)
    WHERE match_id IS NULL
"""
SEATS = """
    SELECT s.player_id, s.match_id FROM games_seat s JOIN lobbies_quickmatch q USING (match_id)
    WHERE NOT s.is_bot
"""


def tokens(site, count):
    return json.loads(site.shell("from django.db import transaction" + MAKE_PEOPLE % count))


@pytest.mark.parametrize("crowd", [150, pytest.param(1000, marks=pytest.mark.long)])
def test_strangers_are_each_seated_once_although_a_worker_is_killed(on_postgres, crowd):
    a, b = on_postgres.sites
    earlier = a.query(SEATS)
    wishes = list(zip(tokens(a, crowd), cycle(["race", "race", "race", "mall", "classic"])))
    http = httpx.Client(timeout=60, trust_env=False, verify=False)

    def arrive(number):
        """Every twentieth has a second tab, on the other worker. Who gets no answer asks again."""
        token, game = wishes[number]
        sites = [a, b] if number % 2 else [b, a]
        wanted = 2 if number % 20 == 0 else 1
        for site in [*sites, a, a]:
            try:
                answer = http.post(
                    f"{site.url}/api/v1/queue/",
                    json={"game": game},
                    headers={"Authorization": f"Token {token}"},
                )
            except httpx.TransportError:
                continue
            assert answer.status_code == 200, answer.text
            if not (wanted := wanted - 1):
                return

    with http, ThreadPoolExecutor(16) as threads:
        arrivals = threads.map(arrive, range(crowd))
        wait_until(
            lambda: len(a.query(SEATS)) > len(earlier) + crowd // 4, "the first tables", timeout=200
        )
        b.stop()
        b.start()
        list(arrivals)

        def everybody_is_seated():
            hints = {hint for (hint,) in a.query(WAITING)}
            for token, _game in wishes:
                if token[:6] in hints:
                    http.get(f"{b.url}/api/v1/queue/", headers={"Authorization": f"Token {token}"})
            return not hints

        wait_until(everybody_is_seated, "the last tables")
    seats = set(a.query(SEATS)) - set(earlier)
    assert Counter(Counter(player for player, _match in seats).values()) == {1: crowd}
    assert seats <= set(a.query("SELECT player_id, match_id FROM lobbies_queueticket"))


def test_300_connects_at_once_succeed_and_database_connections_stay_bounded(on_postgres):
    a, b = on_postgres.sites
    runner = a.sign_up()
    match_id = runner.post("matches/", game="maze")["id"]
    readers = [site.anonymous() for site in (a, b)]
    counts = []

    def count_connections():
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        counts.extend(a.query(f"SELECT count(*) FROM pg_stat_activity WHERE {others}")[0])

    connects = [partial(reader.socket, match_id) for reader in readers * 150]
    requests = [partial(reader.get, f"matches/{match_id}/") for reader in readers * 60]
    sockets = at_once(*connects, *requests, count_connections)[:300]
    count_connections()
    assert 2 * LIVE_CONNECTIONS < max(counts) <= 2 * (DATABASE_POOL_SIZE + LIVE_CONNECTIONS)
    with runner.socket(match_id) as socket:
        event = socket.ask("act", action=shortest_way(socket.first["state"])[0])
    assert [watcher.expect(seq=event["seq"]) for watcher in sockets] == [event] * 300
    at_once(*(watcher.close for watcher in sockets))


def test_a_party_starts_once_from_two_workers_and_carries_on_after_a_restart(on_postgres):
    a, b = on_postgres.sites
    host = a.sign_up()
    code = host.post("parties/", game="classic", clock_seconds=None)["code"]
    *people, late = (Client(site, "", token) for token, site in zip(tokens(a, 8), cycle([a, b])))
    at_once(*(lambda each=each: each.post(f"parties/{code}/join/") for each in people))
    waiting = [each.open(f"/ws/parties/{code}/") for each in people]
    for socket in waiting:
        socket.send("heartbeat")
        socket.expect(type="heartbeat")
    starts = at_once(*(lambda s=s: on(s, host).post(f"parties/{code}/start/") for s in (a, b)))
    assert starts[0]["matches"] == starts[1]["matches"]
    called = [socket.expect(type="next_match")["match"] for socket in waiting]
    assert sorted(Counter(called).values()) == [3, 4]

    small_table = min(called, key=called.count)
    seated = people[called.index(small_table)].socket(small_table, a)
    assert late.post(f"parties/{code}/join/")["match"] == small_table
    assert not any(each["bot"] for each in seated.expect(type="players")["players"])
    b.stop()
    b.start()
    with late.socket(small_table, b) as back:
        assert back.first["seat"] == 3
        host.post(f"parties/{code}/end/")
        back.expect(kind="ended")
    assert len(on(b, host).get(f"parties/{code}/")["standings"]) == 2
    for socket in (seated, *waiting):
        socket.close()
