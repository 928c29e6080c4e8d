import pytest

from games import kinds
from games.matches import dealing
from games.models import ApiToken, Match, MazeLayout
from games.modes import daily
from lobbies.lobby import actions
from lobbies.models import Lobby
from tests.support.results import account, finish, solve, solved_maze, standard_layout

pytestmark = pytest.mark.django_db


@pytest.fixture
def api(client):
    def get(path, status=200, /, **query):
        response = client.get(f"/api/v1/{path}", query)
        assert response.status_code == status, response.text
        return response.json()

    return get


@pytest.mark.parametrize("game", ["maze", "daily", "race", "classic", "mall", "tabletop"])
def test_every_game_has_a_leaderboard(api, game):
    more = {"daily": {"day": daily.today()}, "tabletop": {"level": 3}}.get(game, {})
    match = finish(account("ann"), game=game, time_ms=7000, **more)
    [row] = api(f"leaderboards/{game}/")["results"]
    assert (
        row.items() >= {"rank": 1, "players": ["ann"], "time_ms": 7000, "match": match.id}.items()
    )


def test_a_leaderboard_is_paged_and_has_the_callers_row_on_every_page(api, client):
    for number in range(5):
        finish(last := account(f"p{number}x"), time_ms=5000 + number // 2)
    client.force_login(last)
    page = api("leaderboards/maze/", page_size=3)
    assert ([row["rank"] for row in page["results"]], page["count"]) == ([1, 1, 3], 5)
    assert page["me"]["rank"] == 5
    assert [row["rank"] for row in client.get(page["next"]).json()["results"]] == [3, 5]


def test_team_boards_are_filtered_by_level_players_tile_set_and_bots(api):
    ann = account("ann")
    solo = finish(ann, game="tabletop", level=2, time_ms=1000).id
    pair = finish(ann, account("bob"), game="tabletop", level=3).id
    helped = finish(ann, None, game="tabletop", level=3).id

    def found(**filters):
        return [row["match"] for row in api("leaderboards/tabletop/", **filters)["results"]]

    assert found() == found(tile_set="tabletop") == [solo, pair]
    assert found(level=3) == found(players=2) == [pair]
    assert found(level=2, players=2) == []
    assert found(bots="true", level=3) == [helped]


def test_records_are_listed_from_the_one_that_stands(api):
    ann = account("ann")
    for time_ms in (5000, 6000, 4000, 4000):
        finish(ann, time_ms=time_ms)
    assert [row["time_ms"] for row in api("records/maze/", par=10)["results"]] == [4000, 5000]


def test_a_players_statistics_and_the_sites(api):
    ann = account("Ann")
    best = finish(ann, time_ms=3000)
    finish(ann)
    finish(ann, status="lost")
    finish(ann, account("bob"), game="tabletop", level=4)
    player = api("players/ANN/")
    assert (player["name"], player["totals"]["win_rate"]) == ("Ann", 0.75)
    assert [(each["game"], each["best_streak"]) for each in player["games"]] == [
        ("maze", 2),
        ("tabletop", 1),
    ]
    assert (player["bests"][0]["id"], player["levels_cleared"]) == (best.id, [4])
    site = api("stats/")
    assert (site["players"], site["totals"]["played"], site["totals"]["lost"]) == (2, 4, 1)


def test_a_history_is_filtered_and_ordered(api):
    ann = account("ann")
    slow, lost = finish(ann, time_ms=9000), finish(ann, status="lost")
    fast = finish(ann, None, game="mall", time_ms=2000)

    def found(**query):
        return [row["id"] for row in api("players/ann/matches/", **query)["results"]]

    assert found() == [fast.id, lost.id, slow.id]
    assert found(game="maze", status="won") == found(until=lost.ended_at.isoformat()) == [slow.id]
    assert found(ordering="time_ms") == [fast.id, slow.id, lost.id]
    assert found(ordering="-time_ms") == [slow.id, fast.id, lost.id]


def test_a_log_can_be_read_from_any_point_and_as_a_replay(api):
    match = solved_maze(account("ann"))
    events = api(f"matches/{match.id}/events/")["results"]
    assert [event["seq"] for event in events] == list(range(1, match.par + 2))
    assert api(f"matches/{match.id}/events/", after=3)["results"] == events[3:]
    assert api(f"matches/{match.id}/replay/")["events"] == events


def test_nothing_shows_an_email_address_a_private_code_or_a_running_matchs_secrets(api, client):
    ann = account("ann", email="ann@example.org")
    finish(ann)
    private = actions.quick_start(ann, {"game": "classic"}, 3)
    run = dealing.start_alone(kinds.MAZE, ann, standard_layout())
    lists = ["players/ann/", "players/ann/matches/", "leaderboards/maze/", "matches/", "lobbies/"]
    listed = str([api(path) for path in lists])
    details = str(
        [api(f"matches/{m.id}/{part}") for m in (private, run) for part in ("", "events/")]
    )
    code = Lobby.objects.get().code
    for secret in ("example.org", code, "'seed'", "'stack'", "'start'"):
        assert secret not in listed + details
    assert private.id not in listed
    assert api(f"matches/{run.id}/")["par"] is None
    assert api(f"matches/{run.id}/replay/", 404)["code"] == "running"


def test_public_matches_are_listed_while_they_run(api):
    race = dealing.start(
        kinds.RACE, [account("ann"), account("bob")], standard_layout(), is_public=True
    )
    assert [match["id"] for match in api("matches/", game="race")["results"]] == [race.id]
    solve(race)
    assert api("matches/")["results"] == []


def test_todays_maze_is_hidden_on_every_route_until_played(api, client):
    anns = solve(daily.start(account("ann")))
    assert api("daily/")["maze"] is None
    for part in ("", "events/", "replay/"):
        api(f"matches/{anns.id}/{part}", 404)
    api("daily/", 404, day="2999-01-01")
    client.force_login(account("bob"))
    started = client.post("/api/v1/daily/").json()["id"]
    assert api("daily/")["maze"] is None
    solve(Match.objects.get(pk=started))
    today = api("daily/")
    assert (today["maze"]["par"], today["attempts"], today["streak"]) == (anns.par, [started], 1)
    api(f"matches/{anns.id}/replay/")


def test_only_published_designs_are_shown(api):
    MazeLayout.objects.create(slug="draft", title="Draft")
    [layout] = api("layouts/")["results"]
    assert layout["grid"] == list(standard_layout().value.grid)
    api("layouts/draft/", 404)
    assert [each["slug"] for each in api("tile-sets/", ruleset="mall")["results"]] == ["mall"]
    assert api("tile-sets/", ordering="-slug")["results"][0]["slug"] == "tabletop"
    assert len(api("tile-sets/classic/")["tiles"]) > 12


@pytest.mark.parametrize(
    ("request_line", "body", "status", "code"),
    [
        ("GET leaderboards/maze/?period=year", "", 400, "invalid"),
        ("GET leaderboards/maze/?layout=nothing", "", 400, "invalid"),
        ("GET leaderboards/maze/?page=x", "", 400, "invalid"),
        ("GET layouts/?page_size=0", "", 400, "invalid"),
        ("GET leaderboards/maze/?page=99999999999999999999", "", 404, "not_found"),
        ("GET leaderboards/chess/", "", 404, "not_found"),
        ("GET players/%00/", "", 404, "not_found"),
        ("GET players/ann/matches/?since=soon", "", 400, "invalid"),
        ("GET no/such/route/", "", 404, "not_found"),
        ("DELETE stats/", "", 405, "method_not_allowed"),
        ("POST matches/", "{", 400, "parse_error"),
        pytest.param("POST matches/", "[" * 100_000, 400, "parse_error", id="deep JSON"),
        ("POST matches/", "[]", 400, "invalid"),
        ("POST matches/", '{"game": "maze", "layout": "\\u0000"}', 400, "invalid"),
    ],
)
def test_every_error_has_one_shape(client, request_line, body, status, code):
    method, path = request_line.split()
    headers = {"Authorization": f"Token {ApiToken.objects.issue(account('ann'))}"}
    response = client.generic(method, f"/api/v1/{path}", body, "application/json", headers=headers)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json().keys() == {"code", "message", "fields"}


def test_reads_are_throttled_for_each_player_or_address(api, client, settings):
    settings.LIMITS = settings.LIMITS | {"api_reads": 2}
    api("stats/")
    api("layouts/")
    refused = client.get("/api/v1/stats/")
    assert (refused.status_code, refused.json()["code"]) == (429, "throttled")
    assert 0 < int(refused["Retry-After"]) <= 60
    client.force_login(account("ann"))
    api("stats/")


def test_other_sites_may_read_but_not_write(client):
    def allowed(method, path, **headers):
        response = client.generic(method, path, headers={"Origin": "https://a.example", **headers})
        assert "Access-Control-Allow-Credentials" not in response
        return response.get("Access-Control-Allow-Origin")

    assert allowed("GET", "/api/v1/stats/") == "*"
    assert allowed("OPTIONS", "/api/v1/stats/", access_control_request_method="GET") == "*"
    assert allowed("OPTIONS", "/api/v1/matches/", access_control_request_method="POST") is None
    assert allowed("POST", "/api/v1/token/") is None
    assert allowed("GET", "/leaderboards/") is None


@pytest.mark.parametrize("moment", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-14:00"])
def test_a_moment_beyond_the_calendar_is_refused(client, moment):
    account("edge")
    assert client.get("/api/v1/players/edge/matches/", {"since": moment}).status_code == 400
    assert client.get("/players/edge/", {"until": moment}).status_code == 200


def test_a_site_for_members_refuses_in_the_shape_of_every_other_error(client, settings):
    usual = client.get("/api/v1/players/nobody/").json()
    settings.ACCESS = "invite"
    refusal = client.get("/api/v1/stats/").json()
    assert (refusal["code"], refusal.keys()) == ("permission_denied", usual.keys())
