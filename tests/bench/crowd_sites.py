"""Today's site and the first release, each on one core, for the benchmarks of crowds."""

import json
import os
import tempfile
from argparse import ArgumentParser
from contextlib import contextmanager
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench import released  # noqa: E402
from tests.bench.processes import allow_many_sockets, on_server_core  # noqa: E402
from tests.support.site import Site  # noqa: E402

TODAY = "today"
CODES = (TODAY, released.COMMIT)
SEED = Path(__file__).with_name("crowd_seed.py")


@contextmanager
def serving(code, server):
    allow_many_sockets()
    make = Site if code == TODAY else released.site
    with tempfile.TemporaryDirectory(prefix="mazesite-bench-") as folder:
        # The whole crowd comes from one address.
        site = make(folder, "--server", server, MAZESITE_LIMIT_SOCKETS="1000")
        try:
            start(site)
            yield site
        finally:
            site.stop()
        assert code != TODAY or "Traceback" not in site.log, site.log


def start(site):
    with on_server_core():
        site.start()


def seed(site, function, *arguments):
    call = f"runpy.run_path({str(SEED)!r})[{function!r}](*{(site.url, *arguments)!r})"
    return json.loads(site.shell(f"import runpy; {call}"))


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def command_line(description):
    parser = ArgumentParser(description=description)
    parser.add_argument("--code", dest="codes", nargs="+", choices=CODES, default=CODES)
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    return parser
