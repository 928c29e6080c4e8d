"""Authenticator apps and recovery codes. django-otp refuses a used code, and slows guessing."""

import secrets
from base64 import b32encode, b85encode
from hashlib import sha256
from typing import Final

from django.conf import settings
from django.db import transaction
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.models import Player

RECOVERY_CODES: Final = 10


def is_required(player: Player) -> bool:
    return player.is_staff and settings.SITE_URL.startswith("https://")


def has_one(player: Player) -> bool:
    return bool(TOTPDevice.objects.filter(user=player, confirmed=True).exists())


def accepts(player: Player, code: str) -> bool:
    with transaction.atomic():
        app = TOTPDevice.objects.select_for_update().filter(user=player).first()
        if app is None:
            return False
        if app.verify_token(_tidy(code)):
            StaticDevice.objects.get(user=player).throttle_reset()
        elif StaticDevice.objects.get(user=player).verify_token(_digest(code)):
            app.throttle_reset()
        else:
            return False
    return True


def describe(player: Player, key: str) -> tuple[str, str]:
    """What an app scans, and what can be typed into it instead."""
    device = TOTPDevice(user=player, key=key)
    return device.config_url, b32encode(device.bin_key).decode()


@transaction.atomic
def add(player: Player, key: str, code: str) -> list[str]:
    """Gives the recovery codes, or none if the code is not the key's."""
    device = TOTPDevice.objects.create(user=player, key=key)
    if not device.verify_token(_tidy(code)):
        device.delete()
        return []
    spare = StaticDevice.objects.create(user=player)
    codes = [secrets.token_bytes(10).hex("-", 2) for _ in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=spare, token=_digest(c)) for c in codes)
    player.tokens.all().delete()  # they were made without a code
    return codes


@transaction.atomic
def remove(player: Player) -> None:
    for kind in (TOTPDevice, StaticDevice):
        kind.objects.filter(user=player).delete()


def _tidy(code: str) -> str:
    return "".join(filter(str.isalnum, code[:40])).lower()


def _digest(code: str) -> str:
    """Fits django-otp's 16 characters. A code has 80 random bits, so a quick hash will do."""
    return b85encode(sha256(_tidy(code).encode()).digest()[:12]).decode()
