"""Who is logged in. Every page and socket asks, so the usual case takes two plain queries."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from games.models import Player, plain


class SessionStore(db.SessionStore):
    """Keeps the name of Django's own, which salts the signature of every stored session."""

    def load(self) -> dict[str, Any]:
        sql = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        key = self.session_key or ""
        rows = plain.fetch(sql, [key, timezone.now()]) if key.isalnum() else []
        if not rows:
            self._session_key = None  # so that nobody can choose the key of their next session
        return self.decode(rows[0][0]) if rows else {}


def player_of(session: SessionBase) -> Player | None:
    """Makes the checks of `auth.get_user`, but leaves a session that fails them as it is."""
    if session.get(auth.BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
        return None
    player = plain.by_key(Player, int(session[auth.SESSION_KEY]))
    if player is None or not player.is_active:
        return None
    proof = session.get(auth.HASH_SESSION_KEY, "")
    return player if constant_time_compare(proof, player.get_session_auth_hash()) else None


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        user = SimpleLazyObject(lambda: player_of(request.session) or auth.get_user(request))
        request.user = user  # type: ignore[assignment]
