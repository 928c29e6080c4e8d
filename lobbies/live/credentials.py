"""Who is at the other end of a socket, and noticing when that is no longer so."""

import logging
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from games.models import AccessChange, ApiToken, Player

logger = logging.getLogger(__name__)


class Credentials(NamedTuple):
    token: str | None = None
    session_key: str | None = None


def read_credentials(scope: Mapping[str, Any]) -> Credentials | None:
    """What a handshake offers as proof, or None if the socket must be refused."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "token":
        return Credentials(token=token.strip())
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if session_key is None or not session_key.isalnum():  # PostgreSQL cannot look up a NUL
        return Credentials()
    origin, host = headers.get("origin"), headers.get("host", "")
    if not _is_own_origin(origin, host, secure=scope.get("scheme") == "wss"):
        logger.warning("Refused a socket's cookie: origin %r is not the site at %r", origin, host)
        return None
    return Credentials(session_key=session_key)


def _is_own_origin(origin: str | None, host: str, *, secure: bool) -> bool:
    """Scheme, host and port must all match: another port on this host is another site."""
    if origin is None or not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if settings.SITE_URL and urlsplit(settings.SITE_URL).netloc == host:
        return origin == settings.SITE_URL
    scheme, default_port = ("https", ":443") if secure else ("http", ":80")
    return origin.lower() == f"{scheme}://{host.lower().removesuffix(default_port)}"


def identify(credentials: Credentials) -> Player | None:
    if credentials.token is not None:
        token = ApiToken.objects.find(credentials.token)
        return token.player if token else None
    if credentials.session_key is None:
        return None
    request = HttpRequest()
    request.session = SessionStore(credentials.session_key)
    user = get_user(request)
    return user if isinstance(user, Player) else None


def access_changed_since(moment: datetime) -> set[int]:
    return set(AccessChange.objects.filter(at__gt=moment).values_list("player_id", flat=True))


@receiver(post_delete, sender=Player)
def _on_deletion(instance: Player, **_signal: Any) -> None:
    AccessChange.note(instance.pk)


@receiver(user_logged_out)
def _on_logout(user: Player | None, **_signal: Any) -> None:
    if user:
        AccessChange.note(user.pk)


@receiver(post_delete, sender=ApiToken)
def _on_token_revoked(instance: ApiToken, **_signal: Any) -> None:
    AccessChange.note(instance.player_id)
