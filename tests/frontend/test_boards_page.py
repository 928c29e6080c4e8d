"""The one page of boards, records, winners and ratings, and the page of statistics."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.models import Match, MazeLayout, Rating, TileSet
from games.results import revisions
from games.results.boards import Leaderboard, listings, narrowest_board
from lobbies.models import Lobby
from tests.support.results import account, finish, standard_layout

pytestmark = pytest.mark.django_db


def words(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def names(response):
    return re.findall(r'class="names"><a [^>]*><bdi>(\w+)', response.text)


def be_the_first(client, query):
    """The address behind an empty board's button."""
    page = client.get(f"/leaderboards/?{query}").text
    found = re.search(r'class="empty stack".*?(?:href|action)="(.*?)"', page, re.DOTALL)
    return found and html.unescape(found[1])


def test_it_opens_on_a_board_with_people_and_folds_the_empty_ones_away(client):
    ann = account("ann")
    finish(ann, by_token=True)
    finish(ann, None, game="mall", difficulty="easy")
    finish(ann, game="tabletop", level=1)
    page = client.get("/leaderboards/")
    assert page.context["board"] == Leaderboard("mall", bots=1, difficulty=1)
    assert names(page) == ["ann"]
    shown, folded = page.text.partition("<main")[2].split('<details class="folded">')
    assert ("game=tabletop" in shown, "game=sprint" in shown, "<select" in shown) == (1, 0, 0)
    assert "game=sprint" in folded
    assert "Maze · programs" in words(client.get("/leaderboards/?game=maze"))


@pytest.mark.parametrize("path", ["/leaderboards/", "/records/", "/winners/", "/ratings/"])
def test_each_part_has_its_address_and_leads_to_the_others(client, path):
    page = client.get(path).text
    parts = re.search(r'<nav class="sections".*?</nav>', page, re.DOTALL)[0]
    assert re.findall(r'href="([/a-z]+)[^>]*aria-current', parts) == [path]
    assert {"/leaderboards/", "/winners/", "/ratings/"} <= set(re.findall(r'"(/[a-z]+/)', parts))


@pytest.mark.parametrize("path", ["/leaderboards/", "/ratings/"])
def test_my_row_comes_with_its_neighbours(client, path):
    players, now = [account(f"p{number}") for number in range(32)], timezone.now()
    for number, player in enumerate(players):  # the last few tie
        finish(player, time_ms=5000 + min(number, 27), at=now + timedelta(milliseconds=number))
        Rating.objects.create(player=player, mu=2000 - min(number, 27), races=3, is_listed=True)
    everybody = [player.name for player in players]
    client.force_login(players[29])
    assert names(client.get(path)) == everybody[:25] + everybody[28:31]
    assert client.get(path).text.count('class="gap"') == 1
    client.force_login(players[24])
    assert names(client.get(path)) == everybody[:26]
    assert names(client.get(path, {"page": 2})) == everybody[23:]
    assert 'class="gap"' not in client.get(path).text


def test_past_winners_are_kept_also_on_profiles_and_a_void_passes_the_title_on(client, monkeypatch):
    ann, bob, now = account("ann"), account("bob"), timezone.now()
    best = finish(ann, time_ms=4000)
    finish(bob, time_ms=5000)
    finish(bob, ann, game="mall")
    assert "No winners yet" in words(client.get("/winners/"))
    assert "months won" not in words(client.get("/players/ann/"))
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=70))
    finish(bob, time_ms=3000)
    month = f"{now:%B %Y}"
    assert f"{month} ann 4.00 s" in words(client.get("/winners/?period=month"))
    assert names(client.get("/winners/")) == ["ann"]
    profile = words(client.get("/players/ann/"))
    assert all(text in profile for text in ("months won · 4", f"Maze {month}", "Mall Week of"))
    assert names(client.get("/leaderboards/?period=month")) == ["bob"]
    revisions.void(best, "Scripted")
    assert names(client.get("/winners/")) == ["bob"]
    assert "months won · 2" in words(client.get("/players/ann/"))


def test_be_the_first_starts_the_maze_of_that_board(client):
    MazeLayout.objects.create(slug="mine", title="Mine").publish(standard_layout().value)
    for query, expected in (("fresh=1", (True, None)), ("layout=mine", (False, "mine"))):
        match = Match.objects.get(pk=client.post(be_the_first(client, query)).json()["id"])
        assert (match.is_fresh, match.layout and match.layout.design.slug) == expected
    assert be_the_first(client, "game=sprint") == "/sprint/"
    assert be_the_first(client, "game=daily&period=today") == "/daily/"


@pytest.mark.parametrize(
    "query",
    [
        "game=mall&tile_set=ours&players=1",
        "game=classic&bots=1&difficulty=hard",
        "game=tabletop&level=5&players=3&bots=1",
        "game=race&bots=1&difficulty=easy",
        "game=daily_mall&period=today",
    ],
)
def test_be_the_first_starts_a_match_that_counts_for_that_board(client, query):
    mall = TileSet.objects.get(slug="mall").current.value
    TileSet.objects.create(slug="ours", ruleset="mall").publish(mall)
    board = client.get(f"/leaderboards/?{query}").context["board"]
    client.post(be_the_first(client, query))
    match = Match.objects.get()
    match.with_bots = match.seats.filter(is_bot=True).exists()  # as its ending would
    assert board in listings(narrowest_board(match, match.seats.count()).key)


def test_be_the_first_opens_a_lobby_where_it_takes_more_people(client):
    answer = client.post(be_the_first(client, "game=tabletop&level=4&players=2"))
    lobby = Lobby.objects.get()
    assert (answer.url, lobby.game, lobby.level) == (lobby.get_absolute_url(), "tabletop", 4)


@pytest.mark.parametrize(
    "query",
    [
        "layout=standard&version=1",
        "game=daily&day=2020-01-01",
        "game=tabletop&level=5&rules=1",
        "game=tabletop&level=9&players=2",
    ],
)
def test_a_board_that_nobody_can_get_on_starts_nothing(client, query):
    first = standard_layout()
    first.design.publish(replace(first.value, step_limit=19))
    assert not be_the_first(client, query)
    assert client.post(f"/leaderboards/play/?{query}").url == f"/leaderboards/?{query}"
    assert not Lobby.objects.exists()


def test_a_filter_that_is_left_out_is_explained(client):
    assert "cannot pick one, or its length" in words(client.get("/leaderboards/?fresh=1&par=10"))
    assert "only for the whole game" in words(client.get("/winners/?par=10"))
    assert "left out" not in words(client.get("/leaderboards/?game=mall&difficulty=normal&level="))


def test_a_program_is_marked_wherever_its_result_is_shown(client):
    ann, bob = account("ann"), account("bob")
    race = finish(ann, bob, game="race", by_token=True)
    pages = ["/leaderboards/?game=race&programs=1", f"/matches/{race.id}/result/", "/players/bob/"]
    for page in pages:
        assert "ann program" in words(client.get(page)), page
        assert "bob program" not in words(client.get(page)), page


def test_the_statistics_page_charts_what_the_api_gives(client):
    ann = account("ann")
    finish(ann, at=timezone.now() - timedelta(days=2))
    for game in ("maze", "maze", "sprint"):
        finish(ann, game=game)
    for game in ({}, {"game": "maze"}):
        rows = client.get("/api/v1/stats/days/", game).json()["results"]
        page = client.get("/stats/", game)
        assert [day[1:] for day in page.context["days"]] == [
            (r["matches"], r["players"]) for r in rows
        ]
    chart = page.context["matches"]
    assert (chart.top, re.findall("v(.*?)h", chart.bars)) == (2, ["-46.0", "-92.0"])
    assert chart.bars in page.text
    assert client.get("/stats/?game=chess&days=x").status_code == 200
