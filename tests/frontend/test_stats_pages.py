"""Leaderboards, records, profiles, the result screen, the daily maze and replays, as HTML."""

import html
import re
from operator import gt

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from msgspec.structs import replace

from games import kinds
from games.matches import dealing
from games.models import Match, MazeLayout, Player, TileSet
from games.modes import daily
from games.results import revisions
from tests.support.client import PASSWORD
from tests.support.results import account, finish, guest, solve, solved_maze, standard_layout

pytestmark = pytest.mark.django_db


@pytest.fixture
def read(client):
    def words(path, status=200):
        response = client.get(path)
        assert response.status_code == status
        return " ".join(html.unescape(strip_tags(response.text)).split())

    return words


def test_my_row_is_on_every_page_of_a_board_and_links_to_its_replay(client, read, ann):
    mine = finish(ann, time_ms=9000)
    for number in range(26):
        finish(account(f"rival{number}"), time_ms=5000 + number)
    assert "Your rank: 27 of 27" in read("/leaderboards/")
    for page in ("1", "2", "999", "x"):
        assert client.get("/leaderboards/", {"page": page}).text.count(f"{mine.id}/replay/") == 1


@pytest.mark.parametrize("query", ["game=chess", "period=year", "par=-1", "layout=%00"])
@pytest.mark.parametrize("page", ["leaderboards", "records"])
def test_a_filter_that_makes_no_sense_is_answered_with_the_main_board(read, ann, page, query):
    finish(ann)
    assert re.search("find that leaderboard.* ann 500.0 ms", read(f"/{page}/?{query}", 400))


@pytest.mark.parametrize("game", ["maze", "daily", "classic", "mall", "tabletop"])
def test_the_record_page_shows_who_held_each_record(read, game):
    more = {"daily": {"day": daily.today()}, "tabletop": {"level": 3}}.get(game, {})
    for name, time_ms in (("old", 9000), ("slow", 9500), ("new", 4000)):
        finish(account(name), game=game, time_ms=time_ms, **more)
    page = read(f"/records/?game={game}")
    assert re.search(r" new .*4\.00 s.* old .*9\.00 s", page)
    assert "slow" not in page


def test_a_profile_has_totals_bests_a_chart_the_campaign_and_filters(client, read, ann):
    for time_ms in (6000, 4000, 5000):
        finish(ann, time_ms=time_ms)
    finish(ann, status="lost")
    finish(ann, account("bob"), game="tabletop", level=2, time_ms=61_000)
    chart = client.get("/players/ann/").context["chart"]
    page = read("/players/ann/")
    for text in (
        "Win rate80%",
        "Maze 3/4 75% 0 3",
        "route of 10 steps 400.0 ms 4.00 s",
        "Campaign · 1 / 17",
    ):
        assert text in page
    assert (chart.best_dots, chart.dots) == ("M4.0 4.0h.01M50.0 34.7h.01", "M96.0 19.3h.01")
    assert len(client.get("/players/ann/?game=maze&status=lost").context["page"]) == 1
    assert len(client.get("/players/ann/?game=chess").context["page"]) == 5
    read("/players/nobody/", 404)


def test_a_best_on_an_admins_layout_or_tile_set_is_named_after_it(read, ann):
    mine = MazeLayout.objects.create(slug="mine", title="<i>Hedges</i>")
    mine.publish(standard_layout().value)
    finish(ann)
    finish(ann, layout=mine.current, time_ms=7000)
    ours = TileSet.objects.create(slug="ours", ruleset="mall")
    ours.publish(replace(TileSet.objects.get(slug="mall").current.value, title="Arcade"))
    finish(ann, game="mall", tile_set=ours.current)
    finish(ann, game="classic")
    page = read("/players/ann/")
    assert re.search(
        "Maze · route of 10 steps .* Maze · <i>Hedges</i> · route of 10 steps 700.0 ms", page
    )
    assert "Classic 5.00 s Mall · Arcade · 1 player 5.00 s" in page


def test_the_result_screen_has_time_par_rank_and_new_bests(read, ann):
    def result(**how):
        return read(f"/matches/{finish(ann, **how).id}/result/")

    finish(account("bob"), time_ms=1000)
    first = result(time_ms=5000, steps=12)
    for text in ("You made it! 5.00 s", "Your fastest yet", "Steps12", "All time: 2 of 2"):
        assert text in first
    assert "Your fastest" not in result(time_ms=5000)
    assert "Your best for a route of 8 steps" in result(time_ms=7000, par=8)
    assert "Site record" in result(time_ms=900)
    assert "Not on the leaderboard. It was played with an API token." in result(by_token=True)


def test_a_races_result_lists_its_places_and_a_void_one_says_why(read, ann):
    race = finish(account("bob"), ann, None, game="race")
    assert re.search("Place 2 .* 1. bob.* 2. ann.* 3. Bot Cy", read(f"/matches/{race.id}/result/"))
    revisions.void(race, "<b>Scripted</b>")
    assert "cancelled this result. <b>Scripted</b>" in read(f"/matches/{race.id}/result/")


def test_a_guests_win_is_ranked_on_signing_up(client, read):
    client.force_login(gil := guest("gil"))
    assert "would be number 1" in read(f"/matches/{finish(gil).id}/result/")
    assert "Nobody is on the leaderboard" in read("/leaderboards/")
    form = {"username": "gilda", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", form).status_code == 302
    assert "Your rank: 1 of 1" in read("/leaderboards/")


def test_the_daily_page_spends_nothing_and_its_share_text_holds_no_way(client, read):
    read("/daily/")
    assert not Player.objects.exists()
    match = solve(Match.objects.get(pk=client.post("/daily/").url.split("/")[-2]))
    link, shared = re.search(
        'data-share="(.*?)" data-share-text="(.*?)"', client.get("/daily/").text, re.DOTALL
    ).groups()
    assert link == "/daily/"
    assert shared.splitlines() == [
        f"Mazesite daily maze {match.day}",
        f"⭐⭐⭐ {match.par / 5:.2f}\xa0s",
        "🟩" * 10,
        "Streak: 1 day",
    ]
    client.logout()
    assert "No spoilers" in read(f"/matches/{match.id}/replay/", 403)
    assert "Play today's maze" in read(f"/matches/{match.id}/", 403).replace("&#x27;", "'")


def test_a_replay_has_a_link_preview_and_waits_for_the_end(client, ann):
    match = dealing.start_alone(kinds.MAZE, ann, standard_layout())
    assert client.get(f"/matches/{match.id}/replay/").url == match.get_absolute_url()
    page = client.get(f"/matches/{solve(match).id}/replay/").text
    assert "<title>Replay: Maze, ann · Mazesite</title>" in page
    assert f'og:description" content="ann solved it in {match.par / 5:.2f}\xa0s' in page


# At most, cold and warm, beyond those of a page that shows no results.
QUERIES = {
    "/leaderboards/": (13, 6),
    "/leaderboards/?game=mall&players=2": (14, 6),
    "/records/": (10, 5),
    "/players/ann/": (31, 7),
    "/players/ann/?game=maze": (31, 7),
    "/winners/": (8, 5),
    "/stats/": (4, 4),
    "/daily/": (14, 9),
    "/matches/{id}/result/": (14, 14),
    "/matches/{id}/replay/": (15, 15),
    "/accounts/data/history.csv": (6, 6),
    "/api/v1/leaderboards/maze/": (11, 5),
    "/api/v1/records/maze/": (6, 6),
    "/api/v1/players/ann/": (22, 7),
    "/api/v1/players/ann/matches/": (9, 9),
    "/api/v1/matches/{id}/": (6, 6),
    "/api/v1/stats/": (7, 7),
}


def test_each_page_takes_a_fixed_number_of_queries_however_much_it_shows(client, ann, settings):
    settings.LIMITS = settings.LIMITS | {"api_reads": 100}  # so low that every read is written
    solve(daily.start(ann))
    match = solved_maze(ann)

    def count(path, cold=False):
        if cold:
            cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(id=match.id)).status_code == 200
        return len(queries)

    def costs(path):
        frame = (
            0
            if path.startswith(("/api/", "/accounts/")) or "result" in path
            else count("/rules/maze/")
        )
        return count(path, cold=True) - frame, count(path) - frame

    rounds = []
    for more in (1, 4):
        for number in range(more):
            rival = account(f"rival{more}-{number}")
            finish(rival, time_ms=1500 - more - number)
            finish(rival, game="daily", day=daily.today())
            finish(ann, rival, game="mall")
            finish(ann, par=11 + number, time_ms=9000)
        rounds.append({path: costs(path) for path in QUERIES})
    assert rounds[0] == rounds[1]
    over = {path: cost for path, cost in rounds[1].items() if any(map(gt, cost, QUERIES[path]))}
    assert over == {}


def test_a_profiles_pages_hold_every_match_that_counts(client, ann):
    counted = [finish(ann, status=status).id for status in ["won", "lost", "abandoned"] * 5]
    counted.append(finish(account("bob"), ann, None, game="tabletop", level=3).id)
    finish(ann, status="abandoned", steps=0)
    first, second = (client.get(f"/players/ann/{q}").context["page"] for q in ("", "?page=2"))
    assert first.paginator.count == second.paginator.count == len(counted)
    assert [seat.match_id for seat in (*first, *second)] == counted[::-1]
    assert (first[0].level, first[0].par, first[0].with_bots) == (3, None, True)
    assert (first[1].level, first[1].par, first[1].with_bots) == (None, 10, False)


def test_a_profile_shows_the_chosen_filters(client, ann):
    finish(ann)
    page = client.get("/players/ann/?game=race&status=lost").text
    assert re.findall(r'<option value="(\w+)" selected', page) == ["race", "lost"]


@pytest.mark.parametrize("page", ["/leaderboards/", "/records/"])
def test_a_second_layout_or_tile_set_is_offered_as_a_filter(client, db, page):
    MazeLayout.objects.create(slug="mine", title="Mine").publish(standard_layout().value)
    mall = TileSet.objects.get(slug="mall").current.value
    TileSet.objects.create(slug="ours", ruleset="mall").publish(mall)
    for game, field, slug in (("maze", "layout", "mine"), ("mall", "tile_set", "ours")):
        html = client.get(page, {"game": game, field: slug}).text
        assert f'<select name="{field}">' in html
        assert f'<option value="{slug}" selected>' in html


@pytest.mark.parametrize("name", ["ann", "Ёлка_木", "a+b@c.d"])
def test_a_name_on_a_board_links_to_its_profile(client, name):
    finish(player := account(name))
    assert f'href="{player.get_absolute_url()}"' in client.get("/leaderboards/").text


def test_a_board_links_to_those_of_its_layouts_other_versions(client, read, ann):
    finish(ann)
    first = standard_layout()
    assert "Other boards" not in read("/leaderboards/?layout=standard")
    first.design.publish(replace(first.value, step_limit=19))
    assert "Nobody is on the leaderboard" in read("/leaderboards/?layout=standard")
    [link] = re.findall(r'href="(\?[^"]+)">[^<]+, version 1<', client.get("/leaderboards/").text)
    assert "Your rank: 1 of 1" in read(f"/leaderboards/{html.unescape(link)}")
