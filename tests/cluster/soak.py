"""The long fault round: `python -m tests.cluster.soak`."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from functools import partial

import django


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--moves", type=int, default=100_000, help="acknowledged, at least")
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sqlite", action="store_true", help="one process, as by default")
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.cluster.faults import rounds

    began, folder = time.monotonic(), tempfile.mkdtemp(prefix="mazesite-soak-")
    print(f"The servers log to {folder}, which is kept if the soak fails.")
    with (rounds.one_process if options.sqlite else rounds.production)(folder) as stage:
        soak = rounds.Round(stage, options.seed, options.tables, clock_seconds=30)
        report = soak.run(options.faults, options.moves, partial(print, flush=True))
    print(f"seconds: {time.monotonic() - began:.0f}")
    for name, value in report._asdict().items():
        print(f"{name}: {value}")
    if report.problems:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
