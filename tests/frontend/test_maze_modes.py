"""Starting Sprints, fresh mazes, ghosts and past dailies, by the pages and by the API."""

from datetime import timedelta

import pytest
from django.db import connection

from frontend.charts import spread
from games import kinds
from games.matches import dealing
from games.models import Match, Player
from games.modes import daily
from games.results.boards import NS_PER_MS, band_floor
from games.rules.commands import Act, Leave
from games.rules.grid import OPPOSITE
from games.rules.maze import fresh
from tests.support.play import shortest_way
from tests.support.results import account, finish, play, solve, standard_layout

pytestmark = pytest.mark.django_db


def api(client, path, **body):
    return client.post(f"/api/v1/{path}/", body, content_type="application/json")


def test_a_sprint_is_ranked_replayed_and_gives_the_next_one_its_splits(client, ann):
    first = client.post("/sprint/").json()
    assert first["splits"] == []
    match = solve(Match.objects.get(pk=first["id"]))
    for period in ("today", "week", "all"):
        [row] = client.get("/api/v1/leaderboards/sprint/", {"period": period}).json()["results"]
        assert (row["match"], row["time_ms"], row["steps"]) == (
            match.id,
            200 * match.par,
            match.par,
        )
    events = client.get(f"/api/v1/matches/{match.id}/replay/").json()["events"]
    splits = [c["split_ms"] for e in events for c in e["changes"] if c["type"] == "maze_dealt"]
    assert client.post("/sprint/").json()["splits"] == [*splits, 200 * match.par]


def test_restarting_spends_an_allowance_of_its_own_and_leaves_one_run_open(client, ann, settings):
    settings.LIMITS = settings.LIMITS | {"matches": 1}
    for path in ("/sprint/", "/maze/?fresh=1", "/sprint/", "/maze/"):
        assert client.post(path).status_code == 201
    assert (Match.objects.running().count(), ann.seats.history().count()) == (1, 0)


def test_no_maze_is_generated_inside_a_transaction(ann, monkeypatch):
    """On SQLite it would hold the lock that every move needs."""
    depths, real = set(), fresh.generate

    def generate(*arguments):
        depths.add(len(connection.atomic_blocks))
        return real(*arguments)

    monkeypatch.setattr(fresh, "generate", generate)
    dealing.start_alone(kinds.SPRINT, ann)
    daily.start(ann)
    assert depths == {len(connection.atomic_blocks)}


def test_a_challenge_shows_no_maze_and_makes_no_guest_until_it_is_taken_up(client):
    anns = dealing.start_alone(kinds.MAZE, account("ann"), fresh=True)
    link, setup = f"/matches/{anns.id}/challenge/", dealing.setup_of(anns)
    assert client.post(link).url == anns.get_absolute_url()  # it is still on
    solve(anns)
    assert setup.layout.grid[1] not in client.get(link).text
    assert Player.objects.count() == 1
    taken = client.post(link).json()
    assert taken["ghost"]["steps"][0] == [0, 1, list(setup.start)]
    assert taken["ghost"]["steps"][-1] == [200 * setup.par, 1, [12, 12]]
    answer = solve(Match.objects.get(pk=taken["id"]), gap_ms=100)
    for page in ("result", "challenge"):
        text = client.get(f"/matches/{answer.id}/{page}/").text
        assert f"{setup.par / 10:.2f}\xa0s<small>{setup.par / 10:.2f}\xa0s faster" in text
        assert f"{setup.par / 5:.2f}\xa0s</dd>" in text


def test_todays_daily_cannot_be_had_as_a_ghost(client, ann):
    match = solve(daily.start(ann))
    assert client.post(f"/matches/{match.id}/challenge/").url == match.get_absolute_url()
    assert api(client, "matches", game="maze", ghost=match.id).status_code == 400


def test_the_api_starts_each_mode_and_refuses_a_mixture(client, ann):
    assert api(client, "matches", game="maze", fresh=True).json()["fresh"] is True
    sprint = solve(Match.objects.get(pk=api(client, "matches", game="sprint").json()["id"]))
    assert api(client, "matches", game="sprint", ghost=sprint.id).json()["ghost"] == sprint.id
    for body in (
        {"game": "maze", "fresh": True, "layout": "standard"},
        {"game": "sprint", "layout": "standard"},
        {"game": "maze", "ghost": sprint.id},
        {"game": "maze", "ghost": "nothing"},
    ):
        assert api(client, "matches", **body).status_code == 400, body


@pytest.mark.parametrize(("days_ago", "may"), [(-1, False), (1, True), (365, True), (367, False)])
def test_a_daily_can_be_played_up_to_a_year_back(client, ann, days_ago, may):
    day = (daily.today() - timedelta(days=days_ago)).isoformat()
    assert api(client, "daily", day=day).status_code == (201 if may else 400)
    assert client.get("/daily/", {"day": day}).status_code == (200 if may else 302)
    assert client.post("/daily/", {"day": day}).url.startswith("/matches/") == may
    assert [match.is_practice for match in Match.objects.all()] == [True] * may


def test_a_page_from_yesterday_offers_the_new_day_and_spends_nothing(client, ann):
    assert f'name="today" value="{daily.today()}"' in client.get("/daily/").text
    answer = client.post("/daily/", {"today": daily.today() - timedelta(days=1)}, follow=True)
    assert "A new day has begun" in answer.text
    assert not Match.objects.exists()


def test_the_spread_holds_every_solve_and_marks_mine():
    def score(seconds):
        return (seconds * 1000 + 500) * NS_PER_MS // 20

    bands = [(band_floor(score(seconds)), n) for seconds, n in ((8, 1), (10, 8), (500, 1))]
    bars = spread(bands, bands[1][0], par=20)
    assert [(bar.from_s, bar.results, bar.is_mine) for bar in bars if bar.results] == [
        (8, 1, False),
        (10, 8, True),
        (19, 1, False),
    ]


def test_site_record_is_said_only_while_it_is_one(client, ann):
    def panel(match):
        return client.get(f"/matches/{match.id}/result/").text

    record = finish(ann, time_ms=2000)
    assert "Site record" in panel(record)
    assert "Site record" not in panel(finish(ann, time_ms=9000, par=11))
    finish(account("bob"), time_ms=1000)
    assert 'class="tag gold"' not in panel(record)


def test_a_run_that_was_not_finished_shows_a_reason_and_no_time(client, ann):
    lineup = [ann, account("bob"), account("cy")]

    def choose(state, _now):
        if not state.runners[1].status.is_over:
            return 1, Leave()
        runner, grid = state.runners[0], state.setup.layout.grid
        there = shortest_way({"grid": grid, "position": state.setup.start})[0]
        return 0, Act(OPPOSITE[there] if runner.steps % 2 else there)

    race = play(dealing.start(kinds.RACE, lineup, standard_layout()), choose, gap_ms=1000)
    panel = client.get(f"/matches/{race.id}/result/").text
    for text in ("You did not finish", "Out of steps", "Left", "Out of time"):
        assert text in panel
    assert 'og:description" content="ann did not' in client.get(f"/matches/{race.id}/replay/").text
