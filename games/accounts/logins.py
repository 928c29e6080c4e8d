"""The cost of checking a password, and who is locked out: by django-axes, or by a ban."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest

from games.accounts import limits, names
from games.models import FormerName, Player


class PasswordHasher(Argon2PasswordHasher):
    """19 MiB and one thread. Django's 100 MiB would take 4 GiB when a class signs up at once."""

    memory_cost = 19 * 1024
    parallelism = 1


def lockout_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The same for every spelling that would log in to one account."""
    typed = (credentials or request.POST).get("username") or ""
    return names.caseless_key(str(typed))[:255]


def lockout_address(request: HttpRequest) -> str | None:
    """With IPv6 the first of its /64, since django-axes stores an address and not a network."""
    network = limits.address_of(request)
    return None if network == "unknown" else network.partition("/")[0]


def current_name(typed: str) -> str:
    """An account's former name logs it in, until somebody else takes that name."""
    key = names.caseless_key(typed)
    former = FormerName.objects.filter(sound_key=key).select_related("player").first()
    if former and not Player.objects.filter(sound_key=key).exists():
        return former.player.username
    return typed


def banned_player(name: str, password: str) -> Player | None:
    """Only its owner may learn why an account is banned."""
    banned = Player.objects.filter(sound_key=names.caseless_key(name), is_active=False).first()
    return banned if banned and banned.check_password(password) else None
