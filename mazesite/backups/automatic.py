"""The backups that a site makes by itself: one each day, and one before an upgrade."""

import logging
import os
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path
from threading import Thread
from typing import Final

from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils import timezone

from lobbies.live.tasks import lower_thread_priority

logger = logging.getLogger(__name__)

FIRST_LOOK_S: Final = 60  # after a restart, players get back in first
LOOK_EVERY_S: Final = 3600


def before_migration(name: str) -> Path:
    """Named after the migration, so that one which fails at every start fills no disk."""
    path = _folder() / f"before-{name}.jsonl.gz"
    latest = path.with_suffix(".new")
    latest.unlink(missing_ok=True)
    call_command("backup", latest, stdout=StringIO())
    return latest.replace(path)


def start() -> None:
    Thread(target=_look_forever, name="backups", daemon=True).start()


def _look_forever() -> None:
    lower_thread_priority()  # which the backup's process inherits
    time.sleep(FIRST_LOOK_S)
    while True:
        try:
            keep_up()
        except (CommandError, OSError) as error:
            logger.error("The daily backup failed. Check MAZESITE_BACKUP_DIR. %s", error)
        time.sleep(LOOK_EVERY_S)


def keep_up() -> None:
    """Makes today's backup if there is none, and only then removes old ones."""
    if settings.KEEP_BACKUPS:
        todays = _folder() / f"daily-{timezone.now():%Y-%m-%d}.jsonl.gz"
        if not todays.exists():
            _back_up_in_another_process(todays)
        dailies = sorted(todays.parent.glob("daily-????-??-??.jsonl.gz"))
        for old in dailies[: -settings.KEEP_BACKUPS]:
            if old != todays:  # a wrong clock may have dated others in the future
                old.unlink(missing_ok=True)
    for path in settings.BACKUP_DIR.glob("before-*.[0-9][0-9][0-9][0-9]_*.jsonl.gz"):
        if time.time() - path.stat().st_mtime > settings.KEEP_UPGRADE_BACKUPS.total_seconds():
            path.unlink(missing_ok=True)


def _back_up_in_another_process(path: Path) -> None:
    """In this one it would compete with moves for the interpreter."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    environment.pop("PROMETHEUS_MULTIPROC_DIR", None)  # it is no worker
    done = subprocess.run(
        [sys.executable, "-P", "-m", "django", "backup", "--skip-checks", "-v0", path],
        env=environment,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(done.stderr.strip())


def _folder() -> Path:
    folder: Path = settings.BACKUP_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
