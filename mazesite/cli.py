"""The `mazesite` command: every Django command, with this site's settings."""

import gc
import os
import sys
from importlib.metadata import version
from typing import Final

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

# What goes wrong in these is a fault in code, of which the traceback is the best account.
RUN_CODE: Final = ("serve", "shell", "test")


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print(version("mazesite"))
        return
    # Looking for garbage among loaded modules would take a third of a short command's time.
    gc.set_threshold(100_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mazesite.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"mazesite: {error}")
    try:
        execute_from_command_line(sys.argv)
    except (Exception, KeyboardInterrupt) as error:
        if "--traceback" in sys.argv or set(sys.argv[1:2]) & set(RUN_CODE):
            raise
        sys.exit(f"mazesite: {_explain(error)}")


def _explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt | EOFError):
        return "Cancelled."
    if isinstance(error, DatabaseError):
        return f"Cannot use the database: {error}\nCheck DATABASE_URL, or run: mazesite migrate"
    return f"{str(error) or type(error).__name__}\nAdd --traceback to see where this went wrong."
