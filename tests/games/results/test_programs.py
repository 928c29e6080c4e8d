"""What tokens play is ranked on boards of its own."""

import pytest

from games.models import ProgramWin, Record, Standing
from games.modes import daily
from games.results import bests, revisions
from tests.support.results import account, finish

pytestmark = pytest.mark.django_db


@pytest.fixture
def board(client):
    def matches(game="maze", programs=True, **filters):
        found = client.get(f"/api/v1/leaderboards/{game}/", {"programs": programs, **filters})
        return [row["match"] for row in found.json()["results"]]

    return matches


def test_a_program_is_ranked_at_any_speed_and_apart_from_its_owner(client, board):
    ann = account("ann")
    by_hand = finish(ann)
    finish(ann, by_token=True, time_ms=30)
    best, rival = (finish(p, by_token=True, time_ms=ms) for p, ms in ((ann, 9), (account("b"), 20)))
    for filters in ({}, {"period": "month"}, {"par": 10}):
        assert board(**filters) == [best.id, rival.id]
        assert board(programs=False, **filters) == [by_hand.id]
    assert [seat.match_id for seat in bests.personal_bests(ann)] == [by_hand.id]
    assert set(Record.objects.values_list("match", flat=True)) == {by_hand.id}
    client.force_login(ann)
    assert client.get("/api/v1/leaderboards/maze/?programs=true").json()["me"]["match"] == best.id
    [seat] = client.get(f"/api/v1/matches/{best.id}/").json()["players"]
    assert (seat["unranked"], seat["program"]) == ("token", True)


@pytest.mark.parametrize(
    "how",
    [
        {"status": "lost"},
        {"unranked": "seen"},
        {"layout": None},
        {"game": "mall", "custom_clock": True},
        {"game": "daily", "day": daily.today(), "is_practice": True},
    ],
)
def test_what_is_unfair_for_a_person_is_unfair_for_a_program(how):
    finish(account("ann"), by_token=True, **how)
    assert not Standing.objects.exists()


def test_one_token_puts_a_team_among_the_programs_but_not_a_rival(board):
    ann, bob = account("ann"), account("bob")
    team, race = (finish(ann, bob, game=g, by_token=True, token_seat=1) for g in ("mall", "race"))
    assert (board("mall"), board("mall", programs=False)) == ([team.id], [])
    assert (board("race"), board("race", programs=False)) == ([], [race.id])


def test_a_void_a_ban_and_a_deletion_hold_for_programs(board, django_capture_on_commit_callbacks):
    ann = account("ann")
    slow, fast = (finish(ann, by_token=True, time_ms=time_ms) for time_ms in (90, 20))
    revisions.void(fast, "A bug")
    assert board() == [slow.id]
    revisions.restore(fast)
    assert board() == [fast.id]
    for is_active, expected in ((False, []), (True, [fast.id])):
        ann.is_active = is_active
        with django_capture_on_commit_callbacks(execute=True):
            ann.save()
        assert board() == expected
    revisions.withdraw_results(ann)
    ann.delete()
    assert (board(), ProgramWin.objects.count(), Standing.objects.count()) == ([], 0, 0)
