import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import PASSWORD

pytestmark = pytest.mark.service

GUIDE = Path(__file__).parents[3] / "docs" / "api.md"


def test_the_guides_example_program_wins_a_match(site):
    [program] = re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    player = site.sign_up()
    done = subprocess.run(
        [sys.executable, "-c", program, site.url, player.name, PASSWORD],
        env=os.environ | {"NO_PROXY": "*", "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    [played] = player.get(f"players/{player.name}/matches/")["results"]
    assert (played["status"], played["unranked"]) == ("won", "token")
    assert done.stdout == f"won in {played['par']} steps and {played['time_ms']} ms\n"
