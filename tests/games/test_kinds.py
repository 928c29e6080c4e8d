"""A game is one row."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from games import kinds
from games.kind_types import UnknownKindError
from games.matches import dealing, log, replay
from games.models import Match, TileSet
from games.rules.magic_maze.levels import LEVELS
from tests.cluster.visitor import Visitor
from tests.support.results import account
from tests.support.site import Site

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def toy_site(tmp_path_factory):
    command = (sys.executable, "-m", "tests.games.toy")
    with Site(tmp_path_factory.mktemp("toy"), command=command, PYTHONPATH=str(ROOT)) as site:
        yield site
        assert "Traceback" not in site.log, site.log


def climb(socket):
    assert socket.ask("act", action="south")["code"] == "blocked"
    for _ in range(socket.first["state"]["to_go"]):
        last = socket.ask("act", action="north")
    assert last["changes"][-1]["status"] == "won"


def test_a_kind_that_is_registered_in_one_place_is_started_played_ranked_and_replayed(toy_site):
    ann = toy_site.sign_up()
    browser = Visitor(toy_site).log_in(ann.name)  # what a token plays is not ranked
    csrf = {"X-CSRFToken": browser.http.cookies["csrftoken"]}
    started = browser.http.post("/api/v1/matches/", json={"game": "ladder"}, headers=csrf)
    match = started.raise_for_status().json()["id"]
    with browser.socket(match) as socket:
        climb(socket)

    result = ann.get(f"matches/{match}/")
    assert (result["game"], result["status"], result["players"][0]["steps"]) == ("ladder", "won", 3)
    assert [row["match"] for row in ann.get("leaderboards/ladder/")["results"]] == [match]
    assert [row["match"] for row in ann.get("records/ladder/")["results"]] == [match]
    assert [each["won"] for each in ann.get(f"players/{ann.name}/")["games"]] == [1]
    assert ann.get(f"players/{ann.name}/matches/", game="ladder")["count"] == 1
    assert ann.get(f"matches/{match}/replay/")["events"] == socket.events()
    for page, text in {
        f"/matches/{match}/": "/ladder/play.js",
        f"/matches/{match}/result/": "Site record",
        f"/matches/{match}/replay/": "/ladder/replay.js",
        "/leaderboards/?game=ladder": "The fastest climbs.",
        "/records/?game=ladder": match,
        f"/players/{ann.name}/": "Ladder",
    }.items():
        assert text in ann.http.get(toy_site.url + page).raise_for_status().text, page


def test_a_match_is_played_and_replayed_by_the_version_that_it_was_dealt_under(toy_site):
    ann = toy_site.sign_up()
    old = ann.post("matches/", game="ladder")["id"]
    assert toy_site.query("SELECT rules_version FROM games_match WHERE id = %s", old) == [(2,)]
    toy_site.shell(f"Match.objects.filter(pk={old!r}).update(rules_version=1)")
    with ann.socket(old) as socket:
        climb(socket)
    assert ann.get(f"matches/{old}/")["players"][0]["steps"] == 2
    assert ann.get(f"matches/{old}/replay/")["state"]["to_go"] == 2


@pytest.mark.django_db
def test_a_changed_level_is_a_new_version_and_leaves_old_matches_alone(monkeypatch):
    def deal(kind):
        tile_set = TileSet.objects.get(slug="tabletop").current
        return dealing.start(kind, [ann], tile_set, level=5)

    ann = account("ann")
    old = deal(kinds.TABLETOP)
    changed = kinds.magic_maze_rules([replace(LEVELS[5], signal="none")])
    versions = {**kinds.TABLETOP.versions, kinds.TABLETOP.version + 1: changed}
    monkeypatch.setitem(kinds.KINDS, "tabletop", replace(kinds.TABLETOP, versions=versions))
    new = deal(kinds.named("tabletop"))
    for match, signal in ((old, "pawn"), (new, "none")):
        stored = Match.objects.get(pk=match.pk)
        assert stored.rules.signal == log.load(stored).state.rules.signal == signal
        assert replay.load(stored).state["rules"]["signal"] == signal


@pytest.mark.parametrize("match", [Match(game="chess"), Match(game="mall", rules_version=99)])
def test_an_unknown_kind_or_version_is_an_error(match):
    with pytest.raises(UnknownKindError):
        _ = match.engine


def test_a_name_is_registered_once():
    with pytest.raises(ValueError, match="already"):
        kinds.register(replace(kinds.MAZE))


def test_no_code_asks_a_kind_which_one_it_is():
    names = "|".join(kinds.KINDS)
    asking = re.compile(
        rf"""(game|kind|kind\.name) ([=!]==?|in|not in) [(\[{{]?["']({names})["']"""
    )
    sources = [
        path
        for package in ("mazesite", "frontend", "lobbies", "games")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".js")
    ]
    assert asking.search('{% if match.game == "race" %}')
    assert [path for path in sources if asking.search(path.read_text())] == []
