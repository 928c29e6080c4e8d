"""What a site's first start makes, made once, since migrating takes longer than most tests.

It is kept in pytest's cache until a migration or a built-in design changes. Whoever takes a copy
still runs `migrate` on it.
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
def _fingerprint():
    digest = hashlib.sha256(" ".join(map(version, ("django", "django-axes"))).encode())
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        if path.suffix != ".pyc":
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def made_once(name, make):
    """A folder that `make(folder)` has filled, in this process or in another."""
    folder = ROOT / ".pytest_cache" / "first-start" / f"{name}-{_fingerprint()}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            unfinished = folder.with_suffix(".unfinished")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            make(unfinished)
            unfinished.rename(folder)
    return folder
