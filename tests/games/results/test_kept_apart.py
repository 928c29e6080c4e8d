"""Results that do not compare share no board."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import kinds
from games.matches import dealing, log
from games.matches.access import may_watch
from games.models import Match
from games.rules.commands import AskWay, Leave
from tests.support.results import account, finish, play, solve, standard_layout

pytestmark = pytest.mark.django_db

DAY_MS = 24 * 3600 * 1000


@pytest.fixture
def board(client):
    def matches(game, **filters):
        rows = client.get(f"/api/v1/leaderboards/{game}/", filters).json()["results"]
        return [row["match"] for row in rows]

    return matches


def test_fresh_mazes_have_a_board_of_their_own(board):
    ann = account("ann")
    standard, fresh = finish(ann), solve(dealing.start_alone(kinds.MAZE, ann, fresh=True))
    assert (board("maze"), board("maze", fresh=True)) == ([standard.id], [fresh.id])


def test_bots_of_different_skill_are_kept_apart_and_people_alone_are_not(board):
    ann = account("ann")
    easy, normal = (finish(ann, None, game="mall", difficulty=d) for d in ("easy", "normal"))
    alone = finish(ann, game="mall", difficulty="hard")
    assert board("mall", bots=True, difficulty="easy") == [easy.id]
    assert board("mall", bots=True) == [normal.id]
    assert board("mall") == board("mall", difficulty="easy") == [alone.id]


@pytest.mark.parametrize(("level", "has_changed"), [(3, False), (5, True), (13, True)])
def test_a_level_whose_rule_changed_starts_a_new_board(board, level, has_changed):
    old = finish(account("ann"), game="tabletop", level=level, rules_version=1, time_ms=1000)
    new = finish(account("bob"), game="tabletop", level=level)
    boards = [board("tabletop", level=level, **more) for more in ({"rules": 1}, {})]
    assert boards == ([[old.id], [new.id]] if has_changed else [[old.id, new.id]] * 2)


def test_an_assisted_run_and_a_deal_seen_before_say_why_they_are_on_no_board(board):
    ann = account("ann")
    assisted = dealing.start_alone(kinds.MAZE, ann, standard_layout())
    log.advance(
        assisted, lambda fold: None if fold.seq else fold.engine.decide(fold.state, 0, AskWay(), 0)
    )
    assisted = solve(assisted)
    again = solve(dealing.start_alone(kinds.MAZE, ann, ghost=assisted))
    assert again.setup == assisted.setup
    assert [match.seats.get().unranked for match in (assisted, again)] == ["assisted", "seen"]
    assert board("maze") == []


def test_the_dailys_today_holds_only_todays_maze(board):
    today = timezone.now().date()
    overnight = finish(account("ann"), game="daily", day=today - timedelta(days=1), time_ms=DAY_MS)
    todays = finish(account("bob"), game="daily", day=today)
    assert board("daily") == [todays.id, overnight.id]
    assert board("daily", period="today") == [todays.id]


@pytest.mark.parametrize(
    ("path", "ignored"),
    [
        ("leaderboards/maze/?fresh=1&layout=standard&par=10", {"layout", "par"}),
        ("records/maze/?fresh=1&version=1&level=3", {"version", "level"}),
        ("leaderboards/mall/?difficulty=hard&fresh=1", {"difficulty", "fresh"}),
        ("leaderboards/tabletop/?rules=1", {"rules"}),
        ("leaderboards/daily/?day=2027-01-01&period=week", {"period"}),
        ("leaderboards/mall/?bots=1&difficulty=hard&version=1&period=month", set()),
        ("leaderboards/race/?difficulty=normal&fresh=false&programs=true", set()),
    ],
)
def test_filters_that_do_not_fit_are_named(client, path, ignored):
    assert client.get(f"/api/v1/{path}").json()["ignored"].keys() == ignored


def test_the_daily_mall_is_one_secret_deal_and_only_a_first_try_counts(settings):
    ann, bob = account("ann"), account("bob")
    first, bobs = (dealing.start(kinds.DAILY_MALL, [each]) for each in (ann, bob))
    assert (first.setup, first.is_practice, bobs.is_practice) == (bobs.setup, False, False)
    assert dealing.start(kinds.DAILY_MALL, [account("cy"), ann]).is_practice
    assert not may_watch(first, bob)
    play(bobs, lambda _state, _now: (0, Leave()))
    assert may_watch(Match.objects.get(pk=first.pk), bob)
    settings.SECRET_KEY = "another site's"
    assert dealing.start(kinds.DAILY_MALL, [bob]).setup != first.setup
