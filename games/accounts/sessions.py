"""Keeps whoever comes back logged in. Django's sessions lapse a fixed time after the login."""

from typing import Any, Final

from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from games.models import Player

RENEWED_ON: Final = "renewed_on"


def renew_daily(request: HttpRequest) -> None:
    if request.session.get(RENEWED_ON) == _today() or not request.user.pk:
        return
    was_modified = request.session.modified
    try:
        # A guest's last visit, by which they are kept. An account's would void its reset link.
        Player.objects.filter(pk=request.user.pk, is_guest=True).update(last_login=timezone.now())
        _stamp(request)
        request.session.save()
    except (DatabaseError, UpdateError):  # a full disk, or a logout meanwhile: the page still shows
        request.session.modified = was_modified


@receiver(user_logged_in)
def _stamp(request: HttpRequest, **_signal: Any) -> None:
    request.session[RENEWED_ON] = _today()


def _today() -> str:
    return timezone.now().date().isoformat()
