"""Records what this checkout stores, for every later one to be tested against.

At a release, with its source unchanged, run this in the repository's root and commit the folder:

    .venv/bin/python -m tests.games.released.record "$(git rev-parse --short HEAD)"

Name parts after the folder to record only those. A file that exists is never written again.

    plays      plays.json.xz: matches, with the commands and absences that led to their logs
    database   database.sqlite3.xz, backup.jsonl.gz, and answers.json.xz: what that site answered
"""

import os
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

from tests.games.released import HERE, clock

PARTS = ("plays", "database")
SECRET_KEY = "made up for the tests of released databases, and the key to nothing else"


def main(release, *parts):
    folder, parts = HERE / release, parts or PARTS
    for part in parts:
        if part not in PARTS or any(folder.glob(f"{part}.*")):
            sys.exit(f"{part} is recorded already, or is not one of: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as made:
        Path(data, "secret_key").write_text(SECRET_KEY)
        for name in [name for name in os.environ if name.startswith("MAZESITE_")]:
            del os.environ[name]
        os.environ.update(MAZESITE_DATA_DIR=data, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
        clock.install()
        django.setup()
        for part in parts:
            import_module(f"tests.games.released.{part}").record(Path(made))
        folder.mkdir(exist_ok=True)
        for path in Path(made).iterdir():  # only now, so that a failure leaves nothing
            shutil.copyfile(path, folder / path.name)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
