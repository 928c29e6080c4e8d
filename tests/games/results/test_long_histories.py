"""Work that is cut into turns must not read a player's whole history in each of them."""

from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Match, Player, Seat, batching
from games.results import boards, ranks, records, revisions, standings, verdicts
from tests.support.results import account, finish, guest, standard_layout


def with_wins(wins, player):
    chance, now, layout = Random(wins), timezone.now(), standard_layout()
    matches, seats = [], []
    for age in range(wins, 0, -1):
        at = now - timedelta(minutes=age)
        won = {"game": "maze", "status": "won", "par": 10, "ended_at": at}
        won["time_ms"] = chance.randint(3000, 9000)
        matches.append(match := Match(created_at=at, starts_at=at, layout=layout, **won))
        seats.append(seat := Seat(match=match, index=0, player=player, steps=10, **won))
        verdicts.judge(match, [seat])
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)
    if entrant := seats[0].entrant:
        standings.rebuild("maze", entrant)
        records.add(boards.Result(s.score, s.ended_at, s.match_id, s.board) for s in seats)


def ban(player):
    Player.objects.filter(pk=player.pk).update(is_active=False)
    revisions.rank_by_ban(player.pk)


@pytest.mark.django_db
@pytest.mark.parametrize("withdraw", [revisions.withdraw_results, ban])
def test_four_times_the_wins_take_about_four_times_the_work(withdraw, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("counts SQLite's instructions")
    monkeypatch.setattr(batching, "SMALLEST", 50)
    monkeypatch.setattr(batching, "LARGEST", 50)

    def instructions_for(wins):
        with_wins(wins, player := account(f"winner{wins}"))
        hundreds = count()
        connection.connection.set_progress_handler(lambda: next(hundreds) < 0, 100)
        try:
            withdraw(player)
        finally:
            connection.connection.set_progress_handler(None, 0)
        assert not player.seats.exclude(entrant="").exists()
        return next(hundreds)

    assert instructions_for(800) < 6 * instructions_for(200)


@pytest.mark.django_db
def test_a_guests_wins_are_ranked_with_no_query_for_each(
    monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(batching, "SMALLEST", 100)
    with_wins(100, player := guest("gil"))
    Player.objects.filter(pk=player.pk).update(is_guest=False)
    with django_assert_max_num_queries(20):
        revisions.rank_wins_as_guest(player)
    assert not player.seats.filter(entrant="").exists()


@pytest.mark.django_db
def test_a_players_ranks_take_two_queries_for_each_board(django_assert_max_num_queries):
    ann, bob = account("ann"), account("bob")
    for game in ("classic", "mall"):
        finish(ann, bob, game=game, time_ms=90_001)
        finish(bob, game=game, time_ms=80_001)
    with django_assert_max_num_queries(3 + 2 * 2):
        found = ranks.ranks_of(ann)
    assert [(each.board.game, each.rank) for each in found] == [("classic", 2), ("mall", 2)]
