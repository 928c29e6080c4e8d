"""`mazesite restore`: a backup into an empty database, of either kind."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error

from games.models.progress import Progress
from mazesite.backups import archive, database
from mazesite.serving import migrating


class Command(BaseCommand):
    help = "Loads a backup into an empty database, SQLite or PostgreSQL, and migrates it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `mazesite backup` wrote")

    def handle(self, *args: Any, path: Path, verbosity: int, **_: Any) -> None:
        try:
            parts = archive.read(path, Progress(verbosity))
            header = cast(archive.Header, next(parts))
            database.load(header, parts)
        except (archive.BackupError, Error, OSError) as error:
            raise CommandError(f"Nothing was restored. {error}") from error
        if header.secret_key:  # sessions are signed with it, and a guest has nothing else
            key_file = settings.DATA_DIR / "secret_key"
            key_file.touch(mode=0o600)
            key_file.write_text(header.secret_key)
        is_older = bool(migrating.pending())
        call_command("migrate", interactive=False, verbosity=verbosity if is_older else 0)
        self.stdout.write(f"Restored {path}.")
