"""Today's server on the database of a release, and on its backup restored into PostgreSQL."""

import json
import lzma
import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from games.rules.magic_maze.levels import LEVELS
from tests.cluster.visitor import Visitor
from tests.games.released import assert_holds, read, releases_with
from tests.games.released.clock import MANAGE_THEN
from tests.games.released.database import ask, look_inside
from tests.support.client import PASSWORD, Client
from tests.support.play import shortest_way
from tests.support.services import wait_until
from tests.support.site import Site

pytestmark = pytest.mark.service

# An upgrade may publish a new version of a built-in design. Its old versions stay.
REPUBLISHED = {"title", "current_id", "revision", "edited_at"}
PAGES = """
    / /maze/ /daily/ /campaign/ /tutorial/ /lobbies/ /lobbies/{lobby}/ /matches/{running}/
    /leaderboards/ /leaderboards/?game=tabletop&level=3 /records/ /players/Ada/
    /players/Guest-1234/ /accounts/ /accounts/tokens/ /accounts/data/history.json
""".split()  # noqa: SIM905
_SETTINGS = """id, code, host_id, game, level, tile_set_id, layout_id, clock_seconds, bot_pace,
    difficulty, variations, deal_id, changed_at"""
# Today's rows in the shape of a released table that has been renamed or split.
AS_RELEASED = {
    "lobbies_lobby": f"""SELECT {_SETTINGS}, private, match_id FROM lobbies_lobby
        UNION ALL SELECT {_SETTINGS}, TRUE, NULL FROM lobbies_party""",
    "lobbies_party": "SELECT id AS lobby_id, * FROM lobbies_party",
    "lobbies_lobbyseat": """SELECT lobby_id, player_id, ready, taken_at, '' AS name,
        CAST(NULL AS smallint) AS "table" FROM lobbies_lobbyseat UNION ALL
        SELECT party_id, player_id, is_program, joined_at, name, "table" FROM lobbies_member""",
    "lobbies_lobby_barred": """SELECT lobby_id, player_id FROM lobbies_lobby_barred
        UNION ALL SELECT party_id, player_id FROM lobbies_party_barred""",
    "lobbies_round": """SELECT match_id, lobby_id, 0 AS number, 1 AS "table", FALSE AS is_practice
        FROM lobbies_lobbymatch UNION ALL
        SELECT match_id, party_id, round, number, is_practice FROM lobbies_partytable""",
    "lobbies_queueplace": "SELECT * FROM lobbies_queueticket",
    "lobbies_quickmatch": 'SELECT *, series AS "table" FROM lobbies_quickmatch',
    "lobbies_chatline": "SELECT *, topic AS place FROM lobbies_chatline",
    "lobbies_presence": "SELECT *, topic AS place FROM lobbies_presence",
    "django_content_type": """SELECT id, app_label,
        replace(replace(model, 'lobbymatch', 'round'), 'queueticket', 'queueplace') AS model
        FROM django_content_type""",
}
# Columns that live on in another form. The answers of `parties/CODE/` hold what they held.
RESHAPED = {
    "lobbies_party": {"former_names"},
    "lobbies_round": {"result"},
    "lobbies_lobbyseat": {"id"},
    "lobbies_lobby_barred": {"id"},
}
RULES_VERSIONS = {"2e79a73": 1, "f79d788": 2}  # of Tabletop
ADMIN_PAGES = ("match", "player", "mazelayout", "tileset")


@pytest.fixture(scope="module", params=releases_with("answers.json.xz"), ids=lambda path: path.name)
def release(request):
    return SimpleNamespace(folder=request.param, **read(request.param / "answers.json.xz"))


def as_asked_today(path, release):
    """A level whose rule has changed keeps its old results on a board of their own."""
    level = re.match(r"(?:leaderboards|records)/tabletop/\?level=(\d+)", path)
    version = RULES_VERSIONS[release.folder.name]
    return f"{path}&rules={version}" if level and LEVELS[int(level[1])].since > version else path


def unpack(release, folder):
    database = lzma.decompress((release.folder / "database.sqlite3.xz").read_bytes())
    (folder / "mazesite.sqlite3").write_bytes(database)
    (folder / "secret_key").write_text(release.secret_key)
    return folder


def stored_rows(folder):
    """For each table, a query of the columns that it has, and the rows that this gives."""
    with closing(sqlite3.connect(folder / "mazesite.sqlite3")) as database:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        for (table,) in database.execute(tables).fetchall():
            columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
            left_out = {*RESHAPED.get(table, ()), "check_at"}  # the sweep moves that on at once
            columns = [column for column in columns if column not in left_out]
            # Publishing a built-in design outdates all that is cached.
            kept = "WHERE scope != 'everything'" if table == "games_cacheversion" else ""
            choices = [(columns, kept)]
            if table in ("games_tileset", "games_mazelayout"):
                lasting = [column for column in columns if column not in REPUBLISHED]
                choices = [(lasting, ""), (columns, "WHERE edited_by_id IS NOT NULL")]
            for chosen, where in choices:
                names = ", ".join(f'"{column}"' for column in chosen)
                today = f"({AS_RELEASED[table]}) AS {table}" if table in AS_RELEASED else table
                rows = database.execute(f"SELECT {names} FROM {table} {where}").fetchall()
                yield f"SELECT {names} FROM {today} {where}", rows


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def upgraded(request, release, tmp_path_factory):
    """The site just after it was stopped and upgraded, as it was before any test changed it."""
    folder = tmp_path_factory.mktemp("upgraded")
    if request.param == "sqlite":
        site = Site(unpack(release, folder), command=MANAGE_THEN)
    else:
        url = request.getfixturevalue("postgres").new_database()
        site = Site(folder, command=MANAGE_THEN, DATABASE_URL=url)
        restored = site.run("restore", str(release.folder / "backup.jsonl.gz"))
        assert restored.returncode == 0, restored.stderr
    then = dict(stored_rows(unpack(release, tmp_path_factory.mktemp("untouched"))))
    with site:
        rows = {query: (site.query(query), old) for query, old in then.items()}
        ada = Client(site, "Ada", release.token)
        api = {path: ask(ada, as_asked_today(path, release)) for path in release.api}
        yield SimpleNamespace(site=site, ada=ada, rows=rows, api=api, inside=look_inside(site))
    assert "Traceback" not in site.log, site.log


def browser_of(site, release, name):
    browser = Visitor(site)
    browser.http.cookies.set("sessionid", release.sessions[name], domain="127.0.0.1")
    return browser


def as_on_sqlite(value):
    """PostgreSQL has types for days, moments and JSON, which SQLite keeps as text."""
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, dict | list):
        return json.dumps(value)
    return str(value) if isinstance(value, date) else value


def test_every_stored_row_is_still_there(upgraded):
    assert sum(len(then) for _now, then in upgraded.rows.values()) > 1000
    for query, (now, then) in upgraded.rows.items():
        # A restore migrates anew, and the server counts requests afresh.
        if not any(table in query for table in ("django_migrations", "games_tally")):
            assert not set(then) - {tuple(map(as_on_sqlite, row)) for row in now}, query


def test_the_api_gives_the_same_answers(upgraded, release):
    assert_holds(upgraded.api, release.api)


def test_old_results_stay_on_a_levels_board_only_if_it_has_not_changed(upgraded, release):
    path = "leaderboards/tabletop/?level=13"
    assert release.api[path]["results"]
    is_unchanged = LEVELS[13].since <= RULES_VERSIONS[release.folder.name]
    assert bool(ask(upgraded.ada, path)["results"]) == is_unchanged


def test_the_campaign_has_the_same_best_times(upgraded, release):
    assert_holds(upgraded.inside["campaign"], release.inside["campaign"])


def test_every_version_and_draft_of_a_design_opens_as_it_was(upgraded, release):
    assert_holds(upgraded.inside["designs"], release.inside["designs"])


def test_the_old_password_and_sessions_still_let_their_owners_in(upgraded, release):
    assert upgraded.site.anonymous().post("token/", username="Zoë", password=PASSWORD)["token"]
    for name in release.sessions:
        assert name in browser_of(upgraded.site, release, name).http.get("/").text


def test_the_pages_open(upgraded, release):
    replays = [path for path in release.api if path.endswith("/replay/")]
    pages = [page.format(lobby=release.lobby, running=release.running) for page in PAGES]
    pages += [f"/{path}" for path in replays[::4]]
    pages += [f"/{path}".replace("/replay/", "/result/") for path in replays]
    admin_pages = [f"/admin/games/{model}/" for model in ADMIN_PAGES]
    for name, paths in (("Ada", pages), ("Keeper", admin_pages)):
        browser = browser_of(upgraded.site, release, name)
        for path in paths:
            response = browser.http.get(path, follow_redirects=True)
            assert (response.status_code, "login" in response.url.path) == (200, False), path


def test_a_partys_remote_still_steers_it_and_a_new_party_gets_a_new_id(upgraded, release):
    for code, key in vars(release).get("remotes", {}).items():
        page = Visitor(upgraded.site).http.get(f"/parties/{code}/remote/{key}/")
        assert page.headers["Location"] == f"/parties/{code}/controls/"
    assert upgraded.ada.post("parties/", game="race")["players"] == []


def test_the_running_match_goes_on_where_it_was(upgraded, release):
    with upgraded.ada.socket(release.running) as socket:
        assert_holds(socket.first, release.snapshot)
        answer = socket.act(socket.first["state"]["legal"][0])
    assert (answer["type"], answer["seq"]) == ("event", release.snapshot["seq"] + 1)


def run_the_maze_in_second_place(site, release):
    """The recorded first place took 45 ms a step, and the second 20 s."""
    browser = browser_of(site, release, "Newcomer")
    browser.http.get("/accounts/").raise_for_status()
    csrf = {"X-CSRFToken": browser.http.cookies["csrftoken"]}
    match_id = browser.http.post("/api/v1/matches/", json={"game": "maze"}, headers=csrf).json()[
        "id"
    ]
    with browser.socket(match_id) as socket:
        for action in shortest_way(socket.first["state"]):
            time.sleep(0.2)
            socket.ask("act", action=action)
    return match_id


def test_a_new_result_is_ranked_among_the_old_ones(upgraded, release):
    first, *others = (row["match"] for row in release.api["leaderboards/maze/?"]["results"])
    new = run_the_maze_in_second_place(upgraded.site, release)
    board = upgraded.ada.get("leaderboards/maze/")["results"]
    assert others
    assert [(row["rank"], row["match"]) for row in board] == [*enumerate([first, new, *others], 1)]


def test_years_later_the_running_match_is_ended_and_tidying_spares_the_results(release, tmp_path):
    """All but those of guests alone, which go with them."""
    with Site(unpack(release, tmp_path)) as site:
        seats = "SELECT match_id FROM games_seat JOIN games_player p ON p.id = player_id"
        of_accounts = {match for (match,) in site.query(f"{seats} WHERE NOT is_guest")}
        assert of_accounts
        ada = Client(site, "Ada", release.token)
        wait_until(lambda: ada.get(f"matches/{release.running}/")["ending"] == "deserted")
        site.shell("from lobbies.upkeep.tidying import delete_stale_rows; delete_stale_rows()")
        for path, then in release.api.items():
            is_all_time = path.startswith(("leaderboards/", "records/")) and "period=" not in path
            if is_all_time or (path.endswith("/replay/") and path.split("/")[1] in of_accounts):
                assert_holds(ask(ada, as_asked_today(path, release)), then, path)
    assert "Traceback" not in site.log, site.log
