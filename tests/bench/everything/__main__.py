"""Times every page, REST route, admin list, socket message and command, on sites of three sizes.

It prints a table for each part, the worst first, and stops if a route or a command is not timed.
"""

import json
import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.bench.everything import beside, commands, sites, sockets  # noqa: E402
from tests.bench.everything.figures import Figure, print_table  # noqa: E402


def call_in(site, module, function, *arguments):
    """Runs a function in the site's shell, with its real settings, and gives its result."""
    code = f"import json; from {__package__}.{module} import {function}"
    return json.loads(site.shell(f"{code}; print(json.dumps({function}(*{arguments!r})))"))


def furnished(store, size, options):
    site = store.copy(size)
    return site, *call_in(site, "scene", "furnish", size.times, options.seed)


def time_requests(store, size, options):
    site, sessions, names = furnished(store, size, options)
    figures = call_in(site, "requests", "measure", sessions, names, options.only, options.samples)
    return {label: Figure(*figure) for label, figure in figures.items()}


def time_sockets(store, size, options):
    site, sessions, names = furnished(store, size, options)
    with site:
        return sockets.measure(site, store.pids(), sessions, names, options.samples)


def time_moves(store, size, options):
    site, sessions, names = furnished(store, size, options)
    with site:
        return beside.measure(site, sessions, names)


def time_commands(store, size, _options):
    return commands.measure(store, store.copy(size))


PARTS = {
    "requests": (time_requests, "p95 of CPU in ms, cold (queries; once more, warm)"),
    "sockets": (time_sockets, "p95 of CPU in ms"),
    "beside": (time_moves, "p95 of a move in ms, meanwhile"),
    "commands": (time_commands, "CPU in ms (elapsed)"),
}


def main():
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    add("--sizes", nargs="+", choices=sites.SIZES, default=list(sites.SIZES))
    add("--only", default="", metavar="PATTERN", help="of the requests, those that match it")
    add("--postgres", action="store_true", help="instead of SQLite")
    add("--keep", type=Path, metavar="FOLDER", help="keeps the filled databases, or reuses them")
    add("--seed", type=int, default=1, help="of the results and of whom they are asked about")
    add("--samples", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.keep or Path(scratch)).resolve()
        with sites.store(root, options.seed, postgres=options.postgres) as store:
            for measure, title in map(PARTS.get, options.parts):
                by_size = {n: measure(store, sites.SIZES[n], options) for n in options.sizes}
                print_table(title, by_size)


if __name__ == "__main__":
    main()
