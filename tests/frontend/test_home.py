"""What the home page offers a newcomer, and a player who comes back."""

import re
from datetime import timedelta

import pytest

from games.models import Match
from games.modes import daily
from lobbies.models import QuickMatch
from tests.support.results import account, finish, solve

pytestmark = pytest.mark.django_db


def press_magic_maze(client):
    """Sends the door's form as a browser would. Gives the button's words, and what it started."""
    door = client.get("/").text.split('id="mall-door"')[1].split("</form>")[0]
    fields = dict(re.findall(r'name="(\w+)" value="(\w+)"', door))
    client.post(re.search(r'action="(.*?)"', door)[1], fields)
    return re.search(r">([^<]*)</button>", door)[1], Match.objects.latest("created_at")


def tile(client, name):
    return client.get("/").text.split(f"<b>{name}</b>")[1].split("</a>")[0]


def test_a_newcomer_begins_with_the_tutorial_and_comes_back_to_their_lesson(client):
    words, match = press_magic_maze(client)
    assert (words, match.game, match.level) == ("Play", "tutorial", 1)
    client.post("/tutorial/", {"lesson": "4"})
    words, match = press_magic_maze(client)
    assert (words, match.game, match.level) == ("Lesson 4 of 6", "tutorial", 4)


def test_skipping_the_lessons_starts_an_easy_match_and_they_are_not_offered_again(client):
    client.post("/tutorial/")
    url = client.post("/tutorial/", {"play": ""}).url
    match = Match.objects.get(game="classic")
    assert (url, match.difficulty) == (match.get_absolute_url(), "easy")
    assert match.seats.filter(is_bot=True).count() == 3
    assert "Play Classic" in client.get("/").text


@pytest.mark.parametrize(
    ("last", "bots", "words", "starts"),
    [
        ({"game": "classic"}, 3, "Play Classic", ("classic", None, 4)),
        ({"game": "mall"}, 0, "Play Mall", ("mall", None, 1)),
        ({"game": "tabletop", "level": 3}, 3, "Play level 4", ("tabletop", 4, 4)),
        ({"game": "tabletop", "level": 3, "status": "lost"}, 0, "Play level 3", ("tabletop", 3, 1)),
        ({"game": "tabletop", "level": 17}, 3, "Play level 17", ("tabletop", 17, 4)),
    ],
)
def test_the_button_plays_what_was_last_played(client, ann, last, bots, words, starts):
    finish(ann, *[None] * bots, **last)
    finish(ann, game="maze")
    said, match = press_magic_maze(client)
    assert (said, (match.game, match.level, match.seats.count())) == (words, starts)


def test_whoever_last_played_with_strangers_is_found_some_again(client, ann):
    QuickMatch.objects.create(match=finish(ann, account("bob"), game="mall"), series="x")
    _words, match = press_magic_maze(client)
    assert (match.game, match.is_over, match.quick.pk) == ("mall", False, match.pk)


def test_today_follows_each_daily(client, ann):
    yesterday = daily.today() - timedelta(days=1)
    solve(daily.start(ann, day=yesterday))
    assert "Not played yet" in tile(client, "Daily maze")
    attempt = daily.start(ann)
    assert "Carry on" in tile(client, "Daily maze")
    solve(attempt, gap_ms=300)
    finish(ann, game="daily_mall", day=daily.today(), status="lost")
    assert "Solved" in tile(client, "Daily maze")
    assert "1 day in a row" in tile(client, "Daily maze")
    assert "Try again" in tile(client, "Daily mall")
