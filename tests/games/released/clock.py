"""Sets a process's clock back, from where it runs on. As a script, it is `manage.py` at `STOPPED`.

A site deletes old chat, lobbies and idle guests, and ends streaks. So only on the day that it was
stopped must it hold all that it held, and answer all that it answered.
"""

import runpy
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

STOPPED = datetime(2024, 6, 12, 12, tzinfo=UTC)  # of every recorded site
MANAGE_THEN = (sys.executable, __file__)

_real_time = time.time


def set_to(moment):
    behind = _real_time() - moment.timestamp()
    time.time = lambda: _real_time() - behind


def install():
    """Call it before the models are imported, since their defaults keep `timezone.now`."""
    timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)
    set_to(STOPPED)


if __name__ == "__main__":
    install()
    root = Path(__file__).parents[3]
    sys.path[0] = str(root)
    runpy.run_path(str(root / "manage.py"), run_name="__main__")
