"""The bots' play-test. Those that run its real process do so on a real site's database."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games import data
from games.bots.simulation.matches import simulate
from games.models import PlayTest, TileSet
from games.rules.magic_maze.catalogue import CLASSIC
from tests.frontend.admin.staff import edit

URL = "/admin/games/tileset/playtest/"
RUN = """
import json, time
from games import data
from games.designs.playtest import runner, worker

def run(matches):
    designer = Player.objects.create_guest()
    test = runner.start(worker.Job(data.tile_set("classic"), None, 4, matches), designer)
    while not test.ended:
        time.sleep(0.05)
        test.refresh_from_db()
    return runner.progress(test)

whole = run(3)
runner.TIME_LIMIT_S = 0.5
print(json.dumps([whole, run(30_000)]))
"""


def test_the_process_reports_what_the_simulator_does_and_is_stopped_at_its_time_limit(site):
    whole, cut_short = json.loads(site.shell(RUN))
    report = simulate(CLASSIC, data.tile_set("classic"), range(3))
    assert (whole["played"], whole["wins"], whole["dead_ends"]) == (3, report.wins, 0)
    assert whole["typical_time_ms"] == report.typical_time_ms
    assert cut_short["played"] < cut_short["asked"]


def ask(client, slug="tabletop", **fields):
    """The test's transaction never commits, so no process starts."""
    editor = edit(client, TileSet.objects.get(slug=slug))
    return editor.post(URL, **{"players": 4, "matches": 10, **fields})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"level": 18}, "The levels are 1 to 17"),
        ({"level": 9, "players": 2}, "for 3 to 9 players"),
        ({"matches": 501}, "1 to 500 matches"),
        ({"matches": "many"}, "1 to 500 matches"),
    ],
)
def test_bad_options_are_refused(designer, fields, message):
    assert message in ask(designer, **fields).json()["message"]
    assert not PlayTest.objects.exists()


def test_only_two_run_at_once_and_a_lost_one_gives_up_its_place(new_designer):
    ann, bob, cy = map(new_designer, ("Ann", "Bob", "Cy"))
    assert [ask(client).status_code for client in (ann, ann, bob)] == [200] * 3
    assert "busy" in ask(cy).json()["message"]
    assert not ann.get(URL).json()["ended"]
    PlayTest.objects.filter(designer=ann.player).update(
        heard_at=timezone.now() - timedelta(seconds=11)
    )
    assert ann.get(URL).json().items() >= {"ended": True, "lost": True}.items()
    assert ask(cy).status_code == 200
