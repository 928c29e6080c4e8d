"""Does a piece of work once, however many requests ask for it, on however many workers."""

import base64
import time
import zlib
from collections.abc import Callable
from datetime import timedelta
from typing import Final

from cryptography.fernet import Fernet
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.limits import LimitReachedError
from games.models.request_limits import Receipt

PATIENCE_S: Final = 20
LOOK_EVERY_S: Final = 0.05
# Work that has not ended by then is taken to have died with its worker.
GIVEN_UP_AFTER: Final = timedelta(seconds=60)
CLAIM: Final = (
    """INSERT INTO games_receipt ("key", outcome, "until") VALUES (%s, '', %s) """
    """ON CONFLICT ("key") DO UPDATE SET outcome = '', "until" = excluded."until" """
    """WHERE games_receipt."until" <= %s RETURNING 1"""
)


class StillWorkingError(LimitReachedError):
    """The first request is taking longer than the second will wait."""

    def __init__(self) -> None:
        super().__init__(wait_s=5)
        self.args = (_("Still working on that. Check again in a moment."),)


def run_once(secret: bytes, work: Callable[[], bytes | None], keep: timedelta) -> bytes | None:
    """Gives None after doing the work, or else the outcome of whoever did it under this secret.

    Work that gives None, or raises, counts as not done. An outcome may hold a key or a cookie,
    so it is sealed with the secret, which is not stored. Never call this inside a transaction.
    """
    key = salted_hmac("receipt", secret, algorithm="sha256").hexdigest()
    seal = Fernet(
        base64.urlsafe_b64encode(salted_hmac("seal", secret, algorithm="sha256").digest())
    )
    if sealed := _claim_or_wait(key):
        return zlib.decompress(seal.decrypt(sealed))
    outcome = None
    try:
        outcome = work()
    finally:
        if outcome is None:
            Receipt.objects.filter(key=key).delete()
        else:
            sealed = seal.encrypt(zlib.compress(outcome)).decode()
            Receipt.objects.filter(key=key).update(outcome=sealed, until=timezone.now() + keep)
    return None


def _claim_or_wait(key: str) -> str | None:
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        if _claim(key):
            return None
        # Only reading while it waits, since on SQLite every write can hold up moves.
        while held := Receipt.objects.filter(key=key, until__gt=timezone.now()).first():
            if held.outcome:
                return held.outcome
            if time.monotonic() > deadline:
                break
            time.sleep(LOOK_EVERY_S)
    raise StillWorkingError


def _claim(key: str) -> bool:
    """One statement, so that of two workers only one gets the key."""
    now = timezone.now()
    moments = map(connection.ops.adapt_datetimefield_value, (now + GIVEN_UP_AFTER, now))
    with connection.cursor() as cursor:
        cursor.execute(CLAIM, [key, *moments])
        return bool(cursor.fetchall())


def forget_old() -> None:
    Receipt.objects.filter(until__lt=timezone.now()).delete()
