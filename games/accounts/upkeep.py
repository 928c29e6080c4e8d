"""Housekeeping for accounts. It is safe to repeat, and on every worker."""

from games.accounts import limits, notices, once


def delete_stale_rows() -> None:
    limits.forget_old_counts()
    notices.forget_old()
    once.forget_old()
