from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.matches.access import may_watch
from games.models import DailyMaze
from games.modes import daily
from games.results import revisions
from games.results.boards import Leaderboard
from games.results.ranks import Ranking
from games.rules.maze.layout import fair_starts
from tests.support.results import account, finish, guest, solve

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Holds the clock at noon, and gives a way to move it."""
    now = [datetime(2027, 3, 1, 12, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: now[-1])
    return lambda **span: now.append(now[-1] + timedelta(**span))


def ranked_today():
    return [row.match for row in Ranking(Leaderboard("daily", day=daily.today().toordinal()))[:]]


@pytest.mark.parametrize("seed", range(5))
def test_every_deal_has_a_fair_start(seed):
    setup = daily.deal(seed)
    assert fair_starts(setup.layout)[setup.start] == setup.par
    assert setup.par in daily.PARS


def test_everybody_gets_the_same_maze_until_midnight(wait):
    first = daily.start(account("ann"))
    wait(hours=12, milliseconds=-1)
    assert daily.start(account("bob")).setup == first.setup
    wait(milliseconds=1)
    assert daily.start(account("cy")).setup != first.setup


def test_an_attempt_that_is_first_opened_after_midnight_is_practice(wait):
    day = daily.today()
    wait(hours=12, seconds=2)
    began_in_time = finish(account("ann"), game="daily", day=day, time_ms=3000)
    began_late = finish(account("bob"), game="daily", day=day, time_ms=1000)
    assert [match.seats.get().unranked for match in (began_in_time, began_late)] == ["", "practice"]


def test_the_date_does_not_decide_the_maze():
    dealt = daily.setup_of(daily.today())
    DailyMaze.objects.all().delete()
    assert daily.setup_of(daily.today()).layout != dealt.layout


def test_only_the_first_attempt_is_ranked_and_it_cannot_be_restarted():
    ann = account("ann")
    first = daily.start(ann)
    assert daily.start(ann) == first
    solve(first, gap_ms=500)
    second = solve(daily.start(ann), gap_ms=160)
    assert second.seats.get().unranked == "practice"
    assert ranked_today() == [first.id]


def test_a_guests_first_attempt_ranks_once_they_sign_up():
    gil = guest("gil")
    first = solve(daily.start(gil))
    assert ranked_today() == []
    gil.is_guest = False
    gil.save()
    revisions.rank_wins_as_guest(gil)
    solve(daily.start(gil), gap_ms=160)
    assert ranked_today() == [first.id]


def test_todays_runs_are_hidden_until_ones_own_attempt_is_over(wait):
    ann, bob = account("ann"), account("bob")
    anns = solve(daily.start(ann))
    assert not may_watch(anns, None)
    assert not may_watch(anns, bob)
    bobs = daily.start(bob)
    assert may_watch(bobs, bob)
    assert not may_watch(anns, bob)
    solve(bobs)
    assert may_watch(anns, bob)
    wait(days=1)
    assert may_watch(anns, None)
    assert not may_watch(daily.start(ann), bob)


def test_a_streak_counts_days_with_a_solve_and_ends_when_one_is_missed(wait):
    ann = account("ann")
    for statuses in (["won"], ["lost", "won", "won"], ["won"]):
        for status in statuses:
            finish(ann, game="daily", day=daily.today(), status=status)
        wait(days=1)
    assert daily.totals_of(ann).current_streak == 3
    wait(days=1)
    assert daily.totals_of(ann).current_streak == 0
    finish(ann, game="daily", day=daily.today())
    assert (daily.totals_of(ann).current_streak, daily.totals_of(ann).best_streak) == (1, 3)


@pytest.mark.parametrize("guest_goes_first", [True, False])
def test_logging_in_keeps_the_accounts_attempt_and_gives_no_second_one(wait, guest_goes_first):
    ann, gil = account("ann"), guest("gil")
    first, second = (gil, ann) if guest_goes_first else (ann, gil)
    earlier = solve(daily.start(first), gap_ms=500)
    wait(minutes=1)
    later = solve(daily.start(second), gap_ms=160)
    for _twice in range(2):
        revisions.merge_results(gil, ann)
    wait(minutes=1)
    solve(daily.start(ann), gap_ms=160)
    own = later if guest_goes_first else earlier
    assert ranked_today() == [own.id]
    assert daily.attempts(ann, daily.today()).first().match == own
    assert (daily.totals_of(ann).played, daily.totals_of(ann).current_streak) == (3, 1)


def test_an_attempt_that_is_open_at_the_login_goes_on_as_the_ranked_one():
    ann, gil = account("ann"), guest("gil")
    begun = daily.start(gil)
    revisions.merge_results(gil, ann)
    assert daily.start(ann) == begun
    solve(begun)
    assert ranked_today() == [begun.id]


def test_a_past_day_keeps_its_maze_and_its_board_and_adds_no_streak(wait):
    monday, bob = daily.today(), account("bob")
    on_the_day = solve(daily.start(account("ann")))
    wait(days=1)
    later = solve(daily.start(bob, day=monday), gap_ms=160)
    assert (later.setup, later.seats.get().unranked) == (on_the_day.setup, "practice")
    assert [row.match for row in Ranking(daily.board(monday))[:]] == [on_the_day.id]
    assert daily.totals_of(bob).current_streak == 0
    assert daily.marks(bob, monday, daily.today()) == {monday: "solved_later"}
    assert not daily.start(bob).is_practice
    assert [len(daily.setup_of(day).layout.grid) for day in (monday, daily.today())] == [14, 15]
