"""A site on one core, for the benchmarks of crowds."""

import json
import os
import tempfile
from argparse import ArgumentParser
from contextlib import contextmanager

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench.processes import allow_many_sockets, on_server_core  # noqa: E402
from tests.support.site import Site  # noqa: E402


@contextmanager
def serving(server):
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="mazesite-bench-") as folder:
        # The whole crowd comes from one address.
        site = Site(folder, "--server", server, MAZESITE_LIMIT_SOCKETS="1000")
        try:
            start(site)
            yield site
        finally:
            site.stop()
        assert "Traceback" not in site.log, site.log


def start(site):
    with on_server_core():
        site.start()


def seed(site, function, *arguments):
    call = f"crowd_seed.{function}(*{(site.url, *arguments)!r})"
    return json.loads(site.shell(f"from tests.bench import crowd_seed; {call}"))


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def command_line(description):
    parser = ArgumentParser(description=description)
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    return parser
