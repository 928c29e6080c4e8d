"""`results/` and `stats/days/`."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches import endings
from games.models import DayTotals, Match, MazeLayout
from tests.bench.everything.results import fill
from tests.support.results import account, end, finish, guest, standard_layout

pytestmark = pytest.mark.django_db

A_DAY = timedelta(days=1)


@pytest.fixture
def ids(client):
    return lambda **filters: [
        row["id"] for row in client.get("/api/v1/results/", filters).json()["results"]
    ]


@pytest.fixture
def days(client):
    def rows(**filters):
        found = client.get("/api/v1/stats/days/", filters).json()["results"]
        return [(row["matches"], row["players"]) for row in found]

    return rows


def test_a_walk_misses_and_doubles_nothing_while_results_come_and_go(client):
    gil, now = guest("gil"), timezone.now()
    played = [finish(gil, at=now - A_DAY * (n // 5)) for n in range(15)]  # five end at each moment
    walked, url = [], "/api/v1/results/?page_size=2"
    while url:
        page = client.get(url).json()
        walked += [row["id"] for row in page["results"]]
        url = page["next"]
        finish(gil)
        Match.objects.filter(pk=walked[-1]).delete()  # as when a guest is tidied away
    played.sort(key=lambda match: (match.ended_at, match.id), reverse=True)
    assert walked == [match.id for match in played]


def test_results_hold_nothing_private_hidden_or_unfinished(client, ids, monkeypatch):
    ann, now = account("ann"), timezone.now()
    public = [finish(ann, status="lost"), finish(ann, game="mall", is_public=True)]
    daily = finish(ann, game="daily", day=now.date())
    finish(ann, game="mall")  # in a private lobby, or at a party
    finish(ann, layout=None)  # on a draft
    own = MazeLayout.objects.create(slug="own", title="Own", by_player=True)
    finish(ann, layout=own.publish(standard_layout().value))
    finish(ann, game="tutorial")
    client.post("/maze/")
    client.post("/maze/")  # which leaves the first untouched
    client.force_login(ann)
    assert ids() == [match.id for match in public][::-1]
    monkeypatch.setattr(timezone, "now", lambda: now + A_DAY)
    assert ids(game="daily") == [daily.id]


def test_results_are_filtered_by_game_and_time(ids):
    ann, now = account("ann"), timezone.now()
    old, new = (finish(ann, at=at).id for at in (now - 2 * A_DAY, now))
    sprint = finish(ann, game="sprint", at=now - A_DAY).id
    assert ids(game="maze") == [new, old]
    assert ids(since=(now - A_DAY).date()) == [new, sprint]
    assert ids(since=(now - A_DAY).isoformat(), until=now.isoformat()) == [sprint]


def test_each_day_counts_its_matches_and_each_player_once(client, days):
    ann, bob, now = account("ann"), guest("bob"), timezone.now()
    assert days() == [(0, 0)]
    finish(ann)
    finish(ann, status="lost")
    finish(ann, bob, None, game="mall")
    finish(ann, game="tutorial")
    end(ann, at=now - 2 * A_DAY)  # announced late
    endings.announce()
    assert days() == [(3, 2), (0, 0), (1, 1)]
    assert days(game="maze") == [(2, 1), (0, 0), (1, 1)]
    assert days(since=(now - A_DAY).date(), until="9999-01-01") == [(3, 2), (0, 0)]
    assert days(since="0001-01-01", until=now.date()) == [(0, 0), (1, 1)]
    assert days(until="0001-01-01") == []
    assert client.get("/api/v1/stats/days/").json()["results"][0]["day"] == str(now.date())
    assert client.get("/api/v1/stats/").json()["totals"]["played"] == 4


@pytest.mark.parametrize(
    "query", ["game=chess", "since=soon", "until=0001-01-01T00:00%2B09:00", "page_size=0"]
)
@pytest.mark.parametrize("route", ["results", "stats/days"])
def test_nonsense_is_refused(client, route, query):
    assert client.get(f"/api/v1/{route}/?{query}").json()["code"] == "invalid"


@pytest.mark.parametrize(
    ("cursor", "status"), [("x", 400), ("9" * 30, 400), ("9" * 17 + "-a", 200)]
)
def test_a_made_up_cursor_is_no_server_error(client, cursor, status):
    assert client.get("/api/v1/results/", {"cursor": cursor}).status_code == status


def test_the_database_works_no_harder_on_a_larger_site(client):
    """SQLite's own count of steps, which no busy machine changes."""
    if connection.vendor != "sqlite":
        pytest.skip("It counts SQLite's steps.")
    fill(results=300, players=20)
    now = timezone.now()
    deep = f"until={(now + A_DAY).date()}&cursor={int((now - 30 * A_DAY).timestamp())}000000-a"
    paths = [f"results/?page_size=5&{query}" for query in ("", "game=maze", deep)]
    paths += [f"stats/days/?page_size=5&{query}" for query in ("", "game=maze")]

    def steps(path):
        taken = []
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(f"/api/v1/{path}").json()["results"]) == 5
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        for query in queries:
            if query["sql"].startswith("SELECT"):
                connection.connection.execute(query["sql"]).fetchall()
        connection.connection.set_progress_handler(None, 1)
        return len(taken)

    small = {path: steps(path) for path in paths}
    moments = [now - 20 * A_DAY, now - 400 * A_DAY] * 1000  # before the cursor, and after it
    Match.objects.bulk_create(
        Match(game="maze", status="won", is_listed=True, starts_at=at, ended_at=at)
        for at in moments
    )
    DayTotals.objects.bulk_create(
        DayTotals(game=game, day=now.date() - n * A_DAY)
        for game in ("", "maze")
        for n in range(400, 900)
    )
    assert {path: n for path in paths if (n := steps(path)) > 1.1 * small[path]} == {}
