"""Keeps whoever comes back logged in. Django's sessions lapse a fixed time after the login."""

from typing import Any, Final, cast

from django.contrib.auth import HASH_SESSION_KEY, update_session_auth_hash
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from games.accounts import browsers
from games.models import AccessChange, Login, Player

RENEWED_ON: Final = "renewed_on"


def renew_daily(request: HttpRequest) -> None:
    if request.session.get(RENEWED_ON) == _today() or not request.user.pk:
        return
    was_modified = request.session.modified
    try:
        # A guest's last visit, by which they are kept. An account's would void its reset link.
        Player.objects.filter(pk=request.user.pk, is_guest=True).update(last_login=timezone.now())
        _stamp(request, request.user)
        request.session.save()
    except (DatabaseError, UpdateError):  # a full disk, or a logout meanwhile: the page still shows
        request.session.modified = was_modified


@receiver(user_logged_in)
def _stamp(request: HttpRequest, user: Any, **_signal: Any) -> None:
    request.session[RENEWED_ON] = _today()
    if not user.is_guest:
        _record(request, user)


def _record(request: HttpRequest, player: Player) -> None:
    if request.session.session_key is None:  # the login has just replaced somebody else's
        request.session.save()
    browser = browsers.describe(request.META.get("HTTP_USER_AGENT", ""))
    key, today = cast(str, request.session.session_key), timezone.now().date()
    Login(session_key=key, player=player, browser=browser, seen_on=today).save()


def listed(request: HttpRequest) -> list[Login]:
    """The account's sessions that still hold. It forgets the rest."""
    player = cast(Player, request.user)
    _record(request, player)
    own = Login.objects.filter(player=player)
    stored = Session.objects.filter(pk__in=own.values("pk"), expire_date__gt=timezone.now())
    proof = player.get_session_auth_hash()
    live = [each.pk for each in stored if each.get_decoded().get(HASH_SESSION_KEY) == proof]
    own.exclude(pk__in=live).delete()
    return list(own.order_by("-seen_on"))


def end_others(request: HttpRequest) -> None:
    player = cast(Player, request.user)
    player.logouts += 1
    player.save(update_fields=["logouts"])
    update_session_auth_hash(request, player)
    _record(request, player)
    AccessChange.note(player.pk)


def _today() -> str:
    return timezone.now().date().isoformat()
