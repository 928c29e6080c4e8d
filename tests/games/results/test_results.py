from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import kinds
from games.matches import dealing, endings
from games.models import Band, MazeLayout, PlayerTotals, SiteTotals, Standing
from games.results import bests, history, revisions, standings
from games.results.boards import Leaderboard
from games.results.ranks import Ranking, record_line
from tests.support.results import account, end, finish, guest, solved_maze, standard_layout

pytestmark = pytest.mark.django_db


def board(game="maze", **filters):
    return [(row.rank, *row.players) for row in Ranking(Leaderboard(game, **filters))[:]]


def test_a_played_run_is_ranked_by_the_servers_clock():
    match = solved_maze(account("ann"))
    [row] = Ranking(Leaderboard("maze"))[:]
    assert (row.match, row.time_ms, row.pace_ms) == (match.id, 200 * match.par, 200)


def test_a_short_start_does_not_pay():
    finish(account("short"), par=8, time_ms=2400)
    finish(account("long"), par=20, time_ms=5000)
    assert board() == [(1, "long"), (2, "short")]
    assert board(version=standard_layout().pk, par=8) == [(1, "short")]


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ({"by_token": True}, "token"),
        ({"steps": 12, "time_ms": 479}, "too_fast"),
        ({"game": "mall", "custom_clock": True}, "custom_clock"),
        ({"layout": None}, "trial"),
        ({"game": "mall", "tile_set": None}, "trial"),
    ],
)
def test_an_unfair_win_is_in_the_history_with_its_reason_but_on_no_board_of_people(how, reason):
    ann = account("ann")
    finish(ann, **how)
    assert [seat.unranked for seat in history.finished_seats(ann)] == [reason]
    assert not Standing.objects.exclude(board__endswith="programs=1").exists()
    assert bests.personal_bests(ann) == []


@pytest.mark.parametrize(("game", "reasons"), [("race", ["", "token"]), ("mall", ["token"] * 2)])
def test_a_token_unranks_a_team_mate_but_not_a_rival(game, reasons):
    match = finish(account("ann"), account("ben"), game=game, by_token=True, token_seat=1)
    assert [seat.unranked for seat in match.seats.all()] == reasons


@pytest.mark.parametrize("status", ["won", "abandoned"])
def test_a_lesson_is_in_no_history_or_total(status):
    ann = account("ann")
    finish(ann, game="tutorial", status=status)
    assert not history.finished_seats(ann).exists()
    assert not PlayerTotals.objects.exists()


def test_exactly_40_ms_a_step_is_ranked():
    finish(account("ann"), steps=12, time_ms=480)
    assert board() == [(1, "ann")]


def test_a_republished_layout_starts_new_boards():
    first = standard_layout()
    finish(account("ann"))
    second = MazeLayout.objects.get().publish(first.value)
    assert (board(version=first.pk), board(version=second.pk)) == ([(1, "ann")], [])


def test_voiding_a_record_brings_back_what_it_overshadowed_and_restoring_undoes_that():
    ann, bob = account("ann"), account("bob")
    finish(ann, time_ms=9000)
    cheat = finish(ann, time_ms=1000)
    finish(bob, time_ms=8000)
    revisions.void(cheat, "Scripted")
    assert board() == [(1, "bob"), (2, "ann")]
    assert [row.time_ms for row in record_line(Leaderboard("maze"))] == [8000, 9000]
    assert [seat.time_ms for seat in bests.personal_bests(ann)] == [9000]
    revisions.restore(cheat)
    assert board() == [(1, "ann"), (2, "bob")]
    assert [row.time_ms for row in record_line(Leaderboard("maze"))] == [1000, 9000]


def test_a_team_keeps_its_row_without_the_name_of_a_deleted_account():
    ann, bob = account("ann"), account("bob")
    finish(ann, bob, game="mall")
    ann.delete()
    assert board("mall") == [(1, "Former player", "bob")]
    assert Ranking(Leaderboard("mall")).row_of(bob).rank == 1
    bob.delete()
    assert board("mall") == record_line(Leaderboard("mall")) == []


def test_a_team_is_ranked_once_one_of_it_has_an_account():
    finish(guest("gil"), guest("hal"), game="mall", time_ms=1000)
    finish(account("ann"), guest("ivy"), game="mall")
    assert board("mall") == [(1, "ann", "ivy")]


def test_a_run_left_with_no_steps_counts_nowhere():
    ann = account("ann")
    left = dealing.start_alone(kinds.MAZE, ann, standard_layout())
    dealing.start_alone(kinds.MAZE, ann, standard_layout())
    assert left.seats.get().status == "abandoned"
    assert not history.finished_seats(ann).exists()
    assert not ann.totals.exists()
    assert not SiteTotals.objects.exists()


def test_totals_and_streaks():
    ann = account("ann")
    for status in ("won", "won", "won", "lost", "won", "abandoned", "won"):
        finish(ann, status=status)
    totals = ann.totals.get()
    assert (totals.played, totals.won, totals.lost, totals.abandoned) == (7, 5, 1, 1)
    assert (totals.current_streak, totals.best_streak, totals.time_ms) == (1, 3, 30_000)


def test_only_first_place_wins_a_race():
    ann, bob = account("ann"), account("bob")
    finish(ann, bob, game="race")
    assert (ann.totals.get().won, bob.totals.get().won) == (1, 0)
    assert board("race") == [(1, "ann")]


def test_pruning_keeps_of_the_past_only_the_boards_that_have_winners(monkeypatch):
    finish(account("ann"))
    later = timezone.now() + timedelta(days=31)
    monkeypatch.setattr(timezone, "now", lambda: later)
    standings.prune()
    for model in (Standing, Band):
        past = model.objects.exclude(period="all").values_list("period", "board")
        assert {(key[11:], board) for key, board in past} == {("week", "maze"), ("month", "maze")}


def test_announcing_a_result_takes_few_queries(django_assert_max_num_queries):
    ann = account("ann")
    finish(ann, time_ms=5000)
    for time_ms, queries in ((6000, 16), (4000, 20)):
        end(ann, time_ms=time_ms)
        with django_assert_max_num_queries(queries):
            endings.announce()


def test_a_result_that_is_no_best_writes_to_no_board():
    ann = account("ann")
    finish(ann, time_ms=5000)
    end(ann, time_ms=6000)
    with CaptureQueriesContext(connection) as queries:
        endings.announce()
    writes = " ".join(each["sql"] for each in queries if not each["sql"].startswith("SELECT"))
    assert "games_daytotals" in writes
    assert not any(model._meta.db_table in writes for model in (Standing, Band))
