"""Run on PostgreSQL by `test_on_postgres`: SQLite lets only one writer in anyway."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.matches import endings
from games.models import Match, SiteTotals
from games.modes import daily
from games.results import revisions
from games.results.boards import Leaderboard
from games.results.ranks import Ranking, record_line
from tests.support.results import account, end, finish

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(work, items):
    def in_own_connection(item):
        try:
            return work(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        return list(pool.map(in_own_connection, items))


def test_workers_that_end_and_void_matches_at_once_lose_no_count():
    assert connection.vendor == "postgresql"
    players = [account(name) for name in "abc"]

    def play(number):
        match = finish(players[number % 3], time_ms=9000 - number)
        if number >= 27:
            revisions.void(match, "")

    at_once(play, range(30))
    ranking = Ranking(Leaderboard("maze"))
    assert len(ranking) == 3
    assert [row.time_ms for row in ranking[:]] == [8974, 8975, 8976]
    assert record_line(Leaderboard("maze"))[0].time_ms == 8974
    assert SiteTotals.objects.get().played == 30
    assert [player.totals.get().won for player in players] == [9, 9, 9]  # one each is void


def test_workers_that_announce_the_same_endings_at_once_enter_each_once():
    ann, bob = account("ann"), account("bob")
    for _ in range(20):
        end(ann, bob, game="race")
    at_once(lambda _: endings.announce(), range(6))
    assert [row.wins for row in Ranking(Leaderboard("race"))[:]] == [20]
    assert SiteTotals.objects.get().played == 20


def test_a_match_ends_and_pages_answer_while_another_worker_holds_the_lock(client, monkeypatch):
    monkeypatch.setattr(endings, "LOCK_PATIENCE", "10ms")
    ann = account("ann")
    with transaction.atomic():
        endings.lock()
        [match] = at_once(end, [ann])
        [page] = at_once(client.get, [f"/api/v1/matches/{match.id}/"])
    assert (page.json()["status"], SiteTotals.objects.count()) == ("won", 0)
    assert client.get("/api/v1/stats/").json()["totals"]["played"] == 1


def test_daily_starts_at_once_share_one_maze_and_give_each_player_one_attempt():
    at_once(daily.start, [account(name) for name in "abc"] * 2)
    assert Match.objects.count() == 3
    assert Match.objects.values("setup").distinct().count() == 1
