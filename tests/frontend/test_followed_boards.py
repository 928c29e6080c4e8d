"""A leaderboard that is narrowed to the people I follow."""

import pytest

from games.accounts import relationships
from tests.support.results import account, finish

pytestmark = pytest.mark.django_db


def test_a_board_of_the_people_i_follow_ranks_me_among_them_alone(client):
    stranger, friend, me, slow_friend, fan = players = [
        account(name) for name in ("stranger", "friend", "me", "slow_friend", "fan")
    ]
    runs = {each: finish(each, time_ms=5000 + 100 * n).id for n, each in enumerate(players)}
    relationships.follow(fan, me)

    def board(query=""):
        page = client.get(f"/leaderboards/{query}")
        return [(row.rank, row.match) for row in page.context["page"]], page.text

    everybody = [*enumerate(runs.values(), 1)]
    client.force_login(me)
    rows, text = board("?followed=1")
    assert (rows, "People I follow" in text) == (everybody, False)  # I follow nobody yet

    relationships.follow(me, friend)
    relationships.follow(me, slow_friend)
    rows, text = board("?followed=1")
    assert rows == [(1, runs[friend]), (2, runs[me]), (3, runs[slow_friend])]
    assert "Your rank: <b>2</b> of 3" in text
    rows, text = board()
    assert (rows, "People I follow" in text) == (everybody, True)

    client.force_login(stranger)  # nothing of mine is kept for the next reader
    assert board("?followed=1")[0] == everybody
    client.logout()
    assert board("?followed=1")[0] == everybody
