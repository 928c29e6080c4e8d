"""The cost of checking a password, and how django-axes tells one guesser from another."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest

from games.accounts import names


class PasswordHasher(Argon2PasswordHasher):
    """19 MiB and one thread. Django's 100 MiB would take 4 GiB when a class signs up at once."""

    memory_cost = 19 * 1024
    parallelism = 1


def lockout_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The same for every spelling that would log in to one account."""
    typed = (credentials or request.POST).get("username") or ""
    return names.caseless_key(str(typed))[:255]
