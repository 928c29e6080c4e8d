"""Measures the site with and without each override in `mazesite.serving`.

    python -m tests.bench.overrides [TRIAL ...]

One server plays many short turns, with each variant in rotation, so that they share any noise.
"""

import os
import signal
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from math import expm1, log, sqrt
from pathlib import Path
from statistics import mean, median, stdev

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.matches.fold import MOST_EVENTS  # noqa: E402
from tests.bench import contenders, load  # noqa: E402
from tests.bench.processes import allow_many_sockets  # noqa: E402

SITE = {
    "command": (sys.executable, "-m", "tests.bench.site_without"),
    "PYTHONPATH": str(Path(__file__).parents[2]),
}
PLAY_S = 90  # well within a match's clock


def show(title, variants, results):
    """A change is the mean ratio to the first variant in the same round, ± two standard errors."""
    print(f"\n{title}")
    for variant, values in zip(variants, results, strict=True):
        logs = [log(value / first) for value, first in zip(values, results[0], strict=True)]
        change = f"{expm1(mean(logs)):+.0%} ± {2 * stdev(logs) / sqrt(len(logs)):.0%}"
        print(f"  without {variant or 'nothing':<24}median {median(values):7.1f}  {change}")


def play(server, *variants, rooms, **plan):
    figures = defaultdict(lambda: [[] for _ in variants])
    with contenders.mazesite(server, **SITE) as peer, ExitStack() as stack:
        generator = load.Generator(stack, peer, rooms, warmUp=0, **plan)
        generator.whole_turn()  # warms the server up
        end = time.monotonic() + PLAY_S
        for index, variant in cycle(enumerate(variants)):
            is_log_filling = max(generator.done["confirmed"].values()) > MOST_EVENTS
            if index == 0 and (is_log_filling or time.monotonic() > end):
                break
            (peer.site.folder / "without").write_text(variant)
            peer.site.process.send_signal(signal.SIGUSR1)
            turn = generator.whole_turn()
            figures["CPU for a move, µs"][index].append(turn.cpu_us)
        assert not generator.count_dropped(), "Moves were dropped."
    for title, results in figures.items():
        show(f"{server}, {rooms} rooms: {title}", variants, results)


flat_out = partial(play, rooms=25, seconds=0.4)
TRIALS = {
    "daphne": partial(flat_out, "daphne", "", "write_now", "direct_write", "flood_guard"),
    "uvicorn": partial(flat_out, "uvicorn", "", "write_now", "flood_guard"),
}

if __name__ == "__main__":
    allow_many_sockets()
    for name in sys.argv[1:] or TRIALS:
        print(f"\n== {name}", flush=True)
        TRIALS[name]()
