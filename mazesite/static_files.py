"""Static files live under a fingerprint of them all, so each can be cached for good.

Unlike hashed file names, this needs no rewriting of the imports between ES modules.
"""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Final

from django.conf import settings
from django.core.management import call_command

PROJECT_ROOT: Final = Path(__file__).parent.parent
CATALOGUES: Final[Path] = PROJECT_ROOT / "mazesite" / "locale"
PACKAGES_WITH_STATIC_FILES: Final = ("django", "drf-spectacular-sidecar")
UNUSED: Final = ["redoc", "*.map", "rest_framework", "swagger-ui-standalone-preset.js"]


def fingerprint() -> str:
    digest = hashlib.sha256(" ".join(map(version, PACKAGES_WITH_STATIC_FILES)).encode())
    for app in ("frontend", "games"):
        for path in sorted((PROJECT_ROOT / app / "static").rglob("*.*")):
            digest.update(path.relative_to(PROJECT_ROOT).as_posix().encode() + path.read_bytes())
    for path in sorted(CATALOGUES.glob("*/*/djangojs.po")):  # served under the same fingerprint
        digest.update(path.read_bytes())
    digest.update(Path(__file__).with_name("bundles.py").read_bytes())
    return digest.hexdigest()[:12]


def collect() -> None:
    """Copies, bundles and compresses this version's files into the data folder, once."""
    root = Path(settings.STATIC_ROOT)
    done = root / ".complete"
    if done.exists():
        return
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
    done.touch()
    # The last version stays, for pages that were opened before an upgrade.
    for outdated in sorted(root.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-2]:
        shutil.rmtree(outdated, ignore_errors=True)
