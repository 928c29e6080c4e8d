"""`make bench`. With names as arguments, runs only those parts."""

import os
from argparse import ArgumentParser
from functools import partial

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench import crowds, first_load, restarts, whole_games  # noqa: E402
from tests.bench.compare import compare  # noqa: E402
from tests.bench.contenders import BOARDGAME, CONTENDERS, UNDER_DAPHNE, UVICORN  # noqa: E402
from tests.bench.processes import allow_many_sockets  # noqa: E402
from tests.bench.scenarios import SCENARIOS  # noqa: E402


def play(scenario):
    with CONTENDERS[UVICORN]() as server:
        for line in scenario(server):
            print(line, flush=True)


PARTS = {
    "first_load": first_load.report,
    "whole_games": whole_games.report,
    "crowds": crowds.report,
    "restarts": restarts.report,
    "moves": partial(compare, (UNDER_DAPHNE, UVICORN, BOARDGAME)),
    "all_peers": compare,
    **{scenario.__name__: partial(play, scenario) for scenario in SCENARIOS},
}

parser = ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
chosen = parser.parse_args().parts
if unknown := set(chosen) - set(PARTS):
    parser.error(f"There is no part called {', '.join(sorted(unknown))}.")
allow_many_sockets()
for name in chosen:
    PARTS[name]()
