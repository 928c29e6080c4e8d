"""The first release, unpacked from git, to be measured beside today's code."""

import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.support.site import Site

COMMIT = "2e79a73"


@cache
def _unpacked():
    scratch = tempfile.TemporaryDirectory(prefix="mazesite-released-")
    archive = Path(scratch.name, "code.tar")
    subprocess.run(
        ["git", "archive", "-o", archive, COMMIT], cwd=Path(__file__).parents[2], check=True
    )
    shutil.unpack_archive(archive, Path(scratch.name, "code"))
    return scratch


def folder():
    return Path(_unpacked().name, "code")


def site(data_folder, *arguments, **environment):
    """A `Site` that runs that code, on a database that it has made itself."""
    command = (sys.executable, str(folder() / "manage.py"))
    made = Site(data_folder, *arguments, command=command, PYTHONPATH=str(folder()), **environment)
    done = made.run("migrate")
    assert done.returncode == 0, done.stderr
    return made
