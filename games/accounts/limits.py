"""How often a thing may be done. The counts are in the database, so they hold across workers."""

import math
import time
from ipaddress import IPv6Address, ip_address, ip_network
from threading import Lock
from typing import Final, Literal

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Tally

Limit = Literal[
    "signups",
    "logins",
    "resets",
    "reset_mails",
    "lobbies",
    "lobby_changes",
    "matches",
    "runs",
    "invitations",
    "reports",
    "design_saves",
    "design_checks",
    "imports",
    "playtests",
    "api_reads",
    "stored_mb",
]

WINDOW_S: Final[dict[Limit, int]] = {
    "signups": 600,
    "logins": 600,
    "resets": 3600,
    "reset_mails": 3600,
    "lobbies": 600,
    "lobby_changes": 60,
    "matches": 60,
    "runs": 60,
    "invitations": 600,
    "reports": 3600,
    "design_saves": 600,
    "design_checks": 60,
    "imports": 3600,
    "playtests": 3600,
    "api_reads": 60,
    "stored_mb": 3600,
}

# This process's uses that are counted but not yet made, and until when they hold.
_stocks: dict[tuple[Limit, int | str], tuple[int, int]] = {}
_stock_lock = Lock()


class LimitReachedError(Exception):
    def __init__(self, wait_s: int) -> None:
        in_seconds = _("That was too often. Try again in %d s.") % wait_s
        in_minutes = ngettext(
            "That was too often. Try again in %(count)d minute.",
            "That was too often. Try again in %(count)d minutes.",
            minutes := math.ceil(wait_s / 60),
        )
        super().__init__(in_minutes % {"count": minutes} if wait_s > 60 else in_seconds)
        self.wait_s = wait_s


def spend(limit: Limit, who: int | str, uses: int = 1) -> None:
    """Counts uses by a player's id or an address, or raises `LimitReachedError`."""
    _count(limit, who, uses)


def spend_in_batches(limit: Limit, who: int | str) -> None:
    """The same, but takes a hundredth of the allowance at a time, so that few uses write.

    On SQLite, every write can hold up moves.
    """
    with _stock_lock:
        left, until = _stocks.get((limit, who), (0, 0))
        if left and until > time.time():
            _stocks[limit, who] = (left - 1, until)
            return
    uses = max(1, settings.LIMITS[limit] // 100)
    until = _count(limit, who, uses)
    with _stock_lock:  # another thread may have restocked meanwhile
        left, its_until = _stocks.get((limit, who), (0, 0))
        _stocks[limit, who] = (uses - 1 + (left if its_until == until else 0), until)


def _count(limit: Limit, who: int | str, uses: int) -> int:
    """Gives the end of the window in which they were counted."""
    now, table = int(time.time()), Tally._meta.db_table
    with connection.cursor() as cursor:
        # One statement, so that two workers cannot both take the last use.
        cursor.execute(
            f'INSERT INTO {table} ("key", "count", "until") VALUES (%s, %s, %s) '
            'ON CONFLICT ("key") DO UPDATE SET '
            f'"count" = CASE WHEN {table}.until > %s THEN {table}.count ELSE 0 END + %s, '
            f'"until" = CASE WHEN {table}.until > %s THEN {table}.until ELSE excluded.until END '
            'RETURNING "count", "until"',
            [f"{limit}:{who}", uses, now + WINDOW_S[limit], now, uses, now],
        )
        [(count, until)] = cursor.fetchall()
    if count > settings.LIMITS[limit]:
        raise LimitReachedError(until - now)
    return int(until)


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """What counts as one address. With IPv6 a household has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def forget_old_counts() -> None:
    _stocks.clear()
    Tally.objects.filter(until__lt=time.time()).delete()
