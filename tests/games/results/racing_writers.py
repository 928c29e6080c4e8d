"""Run on PostgreSQL by `test_on_postgres`: SQLite lets only one writer in anyway."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.models import Match, SiteTotals
from games.modes import daily
from games.results import revisions
from games.results.boards import Board
from games.results.ranks import Ranking, record_line
from tests.support.results import account, finish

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
    ranking = Ranking(Board("maze"))
    assert len(ranking) == 3
    assert [row.time_ms for row in ranking[:]] == [8974, 8975, 8976]
    assert record_line(Board("maze"))[0].time_ms == 8974
    assert SiteTotals.objects.get().played == 30
    assert [player.totals.get().won for player in players] == [10, 10, 10]


def test_daily_starts_at_once_share_one_maze_and_give_each_player_one_attempt():
    at_once(daily.start, [account(name) for name in "abc"] * 2)
    assert Match.objects.count() == 3
    assert Match.objects.values("setup").distinct().count() == 1
