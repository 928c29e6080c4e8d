"""`make bench`. With the names of scenarios as arguments, runs only those."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench import whole_games  # noqa: E402
from tests.bench.compare import compare  # noqa: E402
from tests.bench.contenders import BOARDGAME, CONTENDERS, UVICORN  # noqa: E402
from tests.bench.processes import allow_many_sockets  # noqa: E402
from tests.bench.scenarios import SCENARIOS  # noqa: E402

allow_many_sockets()
chosen = sys.argv[1:]
if not chosen or "whole_games" in chosen:
    whole_games.report()
rates = None if chosen else compare()
for scenario in SCENARIOS:
    if not chosen or scenario.__name__ in chosen:
        with CONTENDERS[UVICORN]() as server:
            for line in scenario(server):
                print(line, flush=True)
if rates:
    print(f"ratio to boardgame.io: {rates[UVICORN] / rates[BOARDGAME]:.2f}")
