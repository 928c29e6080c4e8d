"""Long commands say how far they are."""

import re

import pytest

from games.models import CountedPlayer, DayTotals, progress
from games.results.backfill import after_migrating
from tests.support.results import account, finish
from tests.support.site import Site

AS_IF_LONG = """
from django.core.management import call_command
from games.models import progress
progress.SAY_EVERY_S = 0
call_command(*%r)
"""


def shares(job, text):
    return [int(share) for share in re.findall(rf"{job}: (\d+) %", text)]


def test_a_line_comes_every_few_seconds_so_a_short_job_says_nothing(monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    for _item in progress.Progress().through("Counting", range(12), 12):
        now += 1
    assert capsys.readouterr().err == "Counting: 41 %\nCounting: 83 %\n"


def test_a_backup_and_a_restore_count_up_to_the_whole_unless_silenced(tmp_path):
    def said(site, *command):
        done = site.run("shell", "-v0", "-c", AS_IF_LONG % (tuple(map(str, command)),))
        assert done.returncode == 0, done.stderr
        return done.stderr

    site, backup = Site(tmp_path / "old").skip_first_start(), tmp_path / "backup"
    assert not said(site, "backup", tmp_path / "quiet", "-v0")
    first, *_others, last = shares("Backing up", said(site, "backup", backup))
    assert first < last == 100
    new = Site(tmp_path / "new").skip_first_start()
    assert shares("Restoring", said(new, "restore", backup))[-1] == 100


@pytest.mark.django_db
def test_an_upgrade_counts_the_results_that_it_has_entered(monkeypatch, capsys):
    monkeypatch.setattr(progress, "SAY_EVERY_S", 0)
    finish(account("ann"))
    finish(account("bob"))
    DayTotals.objects.all().delete()
    CountedPlayer.objects.all().delete()
    after_migrating()
    assert shares("Filling the leaderboards", capsys.readouterr().err) == [0, 50]
