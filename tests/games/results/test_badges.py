from datetime import UTC, date, datetime

import pytest

from games.models import MazeLayout
from games.results import badges, revisions
from tests.support.results import account, finish, guest, standard_layout

pytestmark = pytest.mark.django_db

FIRST_WIN = {"First gold", "Not a step wasted"}


def earned(player):
    return {str(each.badge.name) for each in badges.progress(player) if each.is_earned}


def daily_of(day):
    return {"game": "daily", "day": date(2026, 3, day), "at": datetime(2026, 3, day, 9, tzinfo=UTC)}


@pytest.mark.parametrize(
    ("how", "names"),
    [
        ({"steps": 12}, {"First gold"}),
        ({}, FIRST_WIN),
        ({"game": "sprint", "time_ms": 25_000}, {*FIRST_WIN, "Sprinter"}),
        ({"game": "sprint", "time_ms": 24_999}, {*FIRST_WIN, "Sprinter", "Lightning"}),
        (daily_of(7), FIRST_WIN),
        (daily_of(8), {*FIRST_WIN, "Sunday giant"}),
        ({"game": "mall"}, {"Great escape"}),
        ({"status": "lost"}, set()),
        ({"by_token": True}, set()),
        ({"unranked": "seen"}, set()),
        ({"time_ms": 100}, set()),
    ],
)
def test_one_result_earns_its_badges_also_for_a_guest(how, names):
    finish(gil := guest("gil"), **how)
    assert earned(gil) == names


def test_company_means_people_and_not_bots():
    ann, bob = account("ann"), account("bob")
    for game in ("race", "mall"):
        finish(ann, None, game=game)
    assert earned(ann) == {*FIRST_WIN, "Great escape"}
    for game in ("race", "mall"):
        finish(ann, bob, game=game)
    assert earned(ann) == {*FIRST_WIN, "Great escape", "Front runner", "Dream team"}
    assert earned(bob) == {"Great escape", "Dream team"}


def test_a_level_counts_once():
    ann = account("ann")
    for level in (1, 2, 3, 4, 5, 6, 6):
        finish(ann, game="tabletop", level=level)
    assert "Master thief" not in earned(ann)
    finish(ann, game="tabletop", level=7)
    assert "Master thief" in earned(ann)


def test_only_the_sites_own_maps_count_and_a_void_takes_a_badge_back(client):
    ann, mine = account("ann"), MazeLayout.objects.create(slug="mine", title="Mine")
    finish(ann, layout=mine.publish(standard_layout().value))
    match = finish(ann)
    assert client.get("/players/ann/").text.count('<li class="earned">') == len(FIRST_WIN)
    revisions.void(match, "Scripted")
    assert '<li class="earned">' not in client.get("/players/ann/").text
