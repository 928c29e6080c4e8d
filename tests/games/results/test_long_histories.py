"""Work that is cut into turns must not read a player's whole history in each of them."""

from itertools import count

import pytest
from django.db import connection

from games.models import Player, batching
from games.results import revisions
from tests.bench.account_changes_fill import with_wins
from tests.support.results import account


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
        with_wins(wins, "maze", player := account(f"winner{wins}"))
        hundreds = count()
        connection.connection.set_progress_handler(lambda: next(hundreds) < 0, 100)
        try:
            withdraw(player)
        finally:
            connection.connection.set_progress_handler(None, 0)
        assert not player.seats.exclude(entrant="").exists()
        return next(hundreds)

    assert instructions_for(800) < 6 * instructions_for(200)
