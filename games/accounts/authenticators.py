"""Authenticator apps and recovery codes. django-otp refuses a used code, and slows guessing."""

from base64 import b32encode
from typing import Final

from django.conf import settings
from django.db import transaction
from django_otp import match_token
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
        device = match_token(player, _tidy(code))
        if device:  # it counts as a failure for whichever was tried first
            for kind in (TOTPDevice, StaticDevice):
                kind.objects.filter(user=player).update(throttling_failure_count=0)
    return device is not None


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
    codes = [StaticToken.random_token() for _ in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=spare, token=each) for each in codes)
    return codes


@transaction.atomic
def remove(player: Player) -> None:
    for kind in (TOTPDevice, StaticDevice):
        kind.objects.filter(user=player).delete()


def _tidy(code: str) -> str:
    return "".join(filter(str.isalnum, code[:40])).lower()
