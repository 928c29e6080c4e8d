import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import PASSWORD

pytestmark = pytest.mark.service

ROOT = Path(__file__).parents[3]
GUIDE = ROOT / "docs" / "api.md"
PLAYING, LOADING = re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)


def run(program, site, player, *more):
    done = subprocess.run(
        [sys.executable, *program, site.url, player.name, PASSWORD, *more],
        env=os.environ | {"NO_PROXY": "*", "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_guides_example_programs_win_a_match_and_load_its_result(site):
    player = site.sign_up()
    done = run(["-c", PLAYING], site, player)
    [played] = player.get(f"players/{player.name}/matches/")["results"]
    assert (played["status"], played["unranked"]) == ("won", "token")
    assert done.stdout == f"won in {played['par']} steps and {played['time_ms']} ms\n"
    table = csv.DictReader(run(["-c", LOADING], site, player).stdout.splitlines())
    [row] = (row for row in table if row["id"] == played["id"])
    assert (row["status"], row["time_ms"]) == ("won", str(played["time_ms"]))


def test_the_example_bot_wins_a_magic_maze_match(site, tmp_path):
    # The built-in tiles, but for a gate at which the bot would wait for 45 s.
    tiles = (ROOT / "games/data/tile_sets/mall.json").read_text()
    (tmp_path / "mall.json").write_text(tiles.replace('"seconds": 45', '"seconds": 10'))
    imported = site.run("importtiles", str(tmp_path / "mall.json"), "--slug", "early-gate")
    assert imported.returncode == 0, imported.stderr
    player = site.sign_up()
    done = run([ROOT / "docs/magic_maze_bot.py"], site, player, "early-gate")
    [played] = player.get(f"players/{player.name}/matches/")["results"]
    assert (played["game"], played["status"]) == ("mall", "won")
    assert done.stdout.startswith(f"won {site.url}/matches/")


def test_a_seed_is_ignored_and_a_deal_is_repeated_as_the_guide_says(site):
    player = site.sign_up()

    def deal_and_give_up(**settings):
        match = player.start_match(game="tabletop", level=8, **settings)
        with player.socket(match) as socket:
            state = socket.wait_for_start()["state"]
            assert socket.ask("vote", motion="pause")["kind"] == "paused"
            assert socket.ask("vote", motion="give_up")["changes"][-1]["ending"] == "gave_up"
        [(setup,)] = site.query(f"SELECT setup FROM games_match WHERE id = '{match}'")
        return match, json.loads(setup), state

    match, first, shown = deal_and_give_up(seed=7)
    _match, second, shown_again = deal_and_give_up(deal=match)
    assert first["seed"] != 7
    assert second == first | {"is_repeat": True}
    assert all(shown[name] == shown_again[name] for name in ("heroes", "hands", "next_tile"))
    played = player.get(f"players/{player.name}/matches/")["results"]
    assert [each["status"] for each in played] == ["lost", "lost"]
    assert player.get(f"matches/{match}/replay/")["review"]["nearness"]["items_found"] == 0
