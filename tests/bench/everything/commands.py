"""The CPU time of each command, with its database's. Each is run once."""

import resource
import time

from django.core.management import get_commands

from tests.bench.everything.figures import Figure
from tests.bench.everything.sites import run
from tests.bench.processes import tree_cpu_seconds

OWN_APPS = ("mazesite", "frontend", "lobbies", "games")
LAST_RELEASE = ("games", "0004")  # only this app's tables grow with the results
UNDO_THE_BACKFILL = """
for model in (Standing, Band):
    model.objects.filter(period__endswith="month").delete()
    model.objects.filter(period__lt=str(timezone.now().date())).delete()
    model.objects.filter(board__endswith="programs=1").delete()
"""


def measure(store, site):
    figures = {}

    def cpu_seconds():
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime + sum(map(tree_cpu_seconds, store.pids()))

    def timed(label, work, *arguments):
        began, cpu = time.monotonic(), cpu_seconds()
        result = work(*arguments)
        figures[label] = Figure(1000 * (cpu_seconds() - cpu), f"{time.monotonic() - began:.0f} s")
        return result

    def command(name, *arguments, on=site):
        return timed(name, run, on, name, *arguments)

    def start_and_stop():
        site.start()
        site.stop()

    command("check")
    timed("serve", start_and_stop)
    command("createsuperuser", "--noinput", "--username", "boss", "--email", "boss@example.org")
    site.shell("TOTPDevice.objects.create(user=Player.objects.get(username='boss'))")
    command("removeauthenticator", "boss")
    for kind, slug in (("maze", "standard"), ("tiles", "mall")):
        (file := site.folder / kind).write_text(command(f"export{kind}", slug))
        command(f"import{kind}", file, "--slug", "imported")
    command("simulate", "mall", "--matches", 10)
    command("backup", backup := site.folder / "site.jsonl.gz")
    command("restore", backup, on=store.empty())
    site.shell(f"from django.utils import timezone{UNDO_THE_BACKFILL}")
    run(site, "migrate", *LAST_RELEASE)
    timed("migrate, from the last release", run, site, "migrate")
    untimed = {name for name, app in get_commands().items() if app in OWN_APPS} - figures.keys()
    assert not untimed, f"Nothing times these commands: {untimed}"
    return figures
