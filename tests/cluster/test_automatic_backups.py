"""The backups that a site makes by itself, and hosts that start together."""

import os
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.core.management import CommandError

from mazesite.backups import archive, automatic
from tests.cluster.cluster import at_once
from tests.support.services import wait_until
from tests.support.site import MANAGE, Site, migrated_database

PROJECT_ROOT = Path(__file__).parents[2]
ONE_BEHIND = ("migrate", "sessions", "zero")
PENDING = "sessions.0001_initial"
WITHOUT_THE_FIRST_WAIT = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
django.setup()
from mazesite import cli
from mazesite.backups import automatic
automatic.FIRST_LOOK_S = 0
cli.main()
"""


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("is_postgres", [False, True], ids=["sqlite", "postgres"])
def test_two_hosts_that_start_at_once_back_up_and_migrate_once(
    tmp_path, is_postgres, postgres, redis_server
):
    url = migrated_database(postgres) if is_postgres else ""
    hosts = [Site(tmp_path, DATABASE_URL=url, REDIS_URL=redis_server.url) for _ in range(2)]
    assert hosts[0].skip_first_start().run(*ONE_BEHIND).returncode == 0
    with ExitStack() as running:
        for host in hosts:
            running.push(host)
        at_once(*(host.start for host in hosts))
        assert hosts[0].query("SELECT count(*) FROM django_session") == [(0,)]
    [backup] = (tmp_path / "backups").iterdir()
    assert "".join(host.log for host in hosts).count(f"Backed up to {backup}") == 1
    header, *parts = archive.read(backup)
    assert tuple(PENDING.split(".")) not in header.migrations
    assert "games.MazeLayout" in {part.model for part in parts[:-1]}


def test_with_no_backup_there_is_no_upgrade(tmp_path):
    (tmp_path / "taken").touch()
    site = Site(tmp_path, MAZESITE_BACKUP_DIR=str(tmp_path / "taken")).skip_first_start()
    site.run(*ONE_BEHIND)
    done = site.run("serve", "--port", "0")
    assert (done.returncode, "was not upgraded" in done.stderr) == (1, True)
    assert not site.query("SELECT * FROM django_migrations WHERE app = 'sessions'")


def test_a_site_with_no_settings_backs_itself_up(tmp_path):
    (script := tmp_path / "impatient.py").write_text(WITHOUT_THE_FIRST_WAIT)
    defaults = {"MAZESITE_KEEP_BACKUPS": "", "PYTHONPATH": str(PROJECT_ROOT)}
    with Site(tmp_path, command=(MANAGE[0], str(script)), **defaults) as site:
        [backup] = wait_until(lambda: list(tmp_path.glob("backups/daily-*")), "the backup")
    assert f"Daily backups: {backup.parent}" in site.log
    assert names_in(backup.parent) == [backup.name]  # there was nothing to upgrade
    assert next(archive.read(backup)).secret_key == (tmp_path / "secret_key").read_text()
    assert backup.stat().st_mode & 0o777 == 0o600


@pytest.fixture
def folder(tmp_path, settings, monkeypatch):
    """With old backups of each kind, and one from a recent upgrade."""
    settings.BACKUP_DIR, settings.KEEP_BACKUPS = tmp_path, 2
    monkeypatch.setattr(
        automatic, "_back_up_in_another_process", lambda path: path.touch(0o600, False)
    )
    old = ["daily-2020-01-01", "daily-2020-01-02", "before-games.0002_old", "before-upgrade"]
    for path in (tmp_path / f"{name}.jsonl.gz" for name in old):
        path.touch()
        os.utime(path, (0, time.time() - 31 * 24 * 3600))
    (tmp_path / "before-games.0003_new.jsonl.gz").touch()
    return tmp_path


def test_there_is_one_a_day_and_only_the_sites_own_old_ones_go(folder):
    automatic.keep_up()
    automatic.keep_up()
    *kept, todays = (name.removesuffix(".jsonl.gz") for name in names_in(folder))
    assert kept == ["before-games.0003_new", "before-upgrade", "daily-2020-01-02"]
    assert todays > "daily-2025"


def test_turned_off_it_makes_and_removes_no_daily_backup(folder, settings):
    settings.KEEP_BACKUPS = 0
    automatic.keep_up()
    assert [name[:10] for name in names_in(folder) if "daily" in name] == ["daily-2020"] * 2


def test_a_backup_that_fails_says_why_and_removes_nothing(tmp_path, settings, monkeypatch):
    settings.BACKUP_DIR, settings.KEEP_BACKUPS = tmp_path / "backups", 1
    settings.BACKUP_DIR.mkdir()
    old = [settings.BACKUP_DIR / f"daily-2020-01-0{day}.jsonl.gz" for day in (1, 2)]
    for path in old:
        path.touch()
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "mazesite.settings")
    monkeypatch.setenv("MAZESITE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "")
    with pytest.raises(CommandError, match="The database is empty"):
        automatic.keep_up()
    assert sorted(settings.BACKUP_DIR.iterdir()) == old
