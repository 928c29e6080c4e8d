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


def run(program, site, player, *more):
    done = subprocess.run(
        [sys.executable, *program, site.url, player.name, PASSWORD, *more],
        env=os.environ | {"NO_PROXY": "*", "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_guides_example_program_wins_a_match(site):
    [program] = re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    player = site.sign_up()
    done = run(["-c", program], site, player)
    [played] = player.get(f"players/{player.name}/matches/")["results"]
    assert (played["status"], played["unranked"]) == ("won", "token")
    assert done.stdout == f"won in {played['par']} steps and {played['time_ms']} ms\n"


def test_the_example_bot_wins_a_magic_maze_match(site, tmp_path):
    # The built-in tiles, but for a gate at which the bot would wait for 45 s.
    tiles = (ROOT / "games/data/tile_sets/mall.json").read_text()
    (tmp_path / "mall.json").write_text(tiles.replace('"seconds": 45', '"seconds": 10'))
    imported = site.run("importtiles", str(tmp_path / "mall.json"), "--slug", "early-gate")
    assert imported.returncode == 0, imported.stderr
    player = site.sign_up()
    done = run([ROOT / "examples/magic_maze_bot.py"], site, player, "early-gate")
    [played] = player.get(f"players/{player.name}/matches/")["results"]
    assert (played["game"], played["status"]) == ("mall", "won")
    assert done.stdout.startswith(f"won {site.url}/matches/")
