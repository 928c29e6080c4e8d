"""What a site's first start makes, made once, since migrating takes longer than most tests.

It is kept in pytest's cache until what it was made from changes. Whoever takes a copy of a
database still runs `migrate` on it.
"""

import fcntl
import hashlib
import shutil
from functools import cache
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = ("*/migrations/*.py", "games/data/**/*.*", "games/designs/built_ins.py")


@cache
def schema_version():
    digest = hashlib.sha256(" ".join(map(version, ("django", "django-axes"))).encode())
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        if path.suffix != ".pyc":
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def made_once(name, edition, make):
    """A folder that `make(folder)` has filled, in this process or in another."""
    folder = ROOT / ".pytest_cache" / "first-start" / f"{name}-{edition}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            for outdated in folder.parent.glob(f"{name}-*"):
                shutil.rmtree(outdated, ignore_errors=True)
            unfinished = folder.with_suffix(".unfinished")
            unfinished.mkdir()
            make(unfinished)
            unfinished.rename(folder)
    return folder
