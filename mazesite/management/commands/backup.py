"""`mazesite backup`: the whole site in one file, while it runs."""

import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error
from django.utils import timezone

from games.models.progress import Progress
from mazesite import environment
from mazesite.backups import archive, database


class Command(BaseCommand):
    help = "Writes every table and the generated secret key to a file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file, or a folder to put a dated file in")
        parser.add_argument("--keep", type=int, help="how many dated files to leave in the folder")

    def run_from_argv(self, argv: list[str]) -> None:
        # Python's own way to meet SIGTERM would leave the draft behind.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped. No backup was made."))
        super().run_from_argv(argv)

    def handle(self, *args: Any, path: Path, keep: int | None, verbosity: int, **_: Any) -> None:
        if keep is not None and (keep < 1 or not path.is_dir()):
            raise CommandError("--keep needs a number from 1, and a folder that exists.")
        if path.is_dir():
            path /= f"mazesite-{timezone.now():%Y%m%d-%H%M%S}.jsonl.gz"
        if path.exists():
            raise CommandError(f"{path} exists already. Choose another name.")
        key = None if environment.text("MAZESITE_SECRET_KEY") else settings.SECRET_KEY
        try:
            archive.write(path, database.dump(key, Progress(verbosity)))
        except (archive.BackupError, Error, OSError) as error:
            raise CommandError(f"No backup was made. {error}") from error
        if keep:
            for old in sorted(path.parent.glob("mazesite-????????-??????.jsonl.gz"))[:-keep]:
                old.unlink()
        self.stdout.write(str(path))
