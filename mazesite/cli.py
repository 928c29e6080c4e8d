"""The `mazesite` command: every Django command, with this site's settings."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from mazesite import tuning


def main() -> None:
    tuning.hurry_start_and_exit()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mazesite.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"mazesite: {error}")
    execute_from_command_line(sys.argv)
