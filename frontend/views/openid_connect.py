"""Logging in through an OpenID Connect provider."""

import logging
import secrets
from typing import Any, Final

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from frontend.guests import BACKEND, before_login, next_page
from frontend.middleware import bans, site_access
from frontend.views.accounts import as_username
from games.accounts import limits, moderation, names
from games.models import Identity, Player

logger = logging.getLogger(__name__)

PROVIDER_PATIENCE_S = 5
AFTERWARDS: Final = "after_provider"


@never_cache
def to_provider(request: HttpRequest) -> HttpResponse:
    provider = _provider(request)
    request.session[AFTERWARDS] = next_page(request)
    path = reverse("provider-done")
    back = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
    try:
        response: HttpResponse = provider.authorize_redirect(request, back)
    except Exception as error:
        return _provider_failed(request, error)
    return response


@never_cache
def from_provider(request: HttpRequest) -> HttpResponse:
    provider = _provider(request)
    try:
        claims = provider.authorize_access_token(request)["userinfo"]
        who = {"issuer": claims["iss"], "subject": claims["sub"]}
    except Exception as error:
        return _provider_failed(request, error)
    moderation.lift_ended_bans()
    if identity := Identity.objects.filter(**who).first():
        player = identity.player
    elif site_access.may_sign_up(request):
        bans.refuse_newcomer(request)
        limits.spend("signups", limits.address_of(request))
        with transaction.atomic():
            player = _new_account(str(claims.get("preferred_username", "")).partition("@")[0])
            Identity.objects.create(player=player, **who)
    else:
        text = _("This site is for members. To join, ask for an invitation link.")
        return _turn_back(request, text)
    if not player.is_active:
        bans.remember(request, player)
        return _turn_back(request, moderation.explain_ban(player))
    afterwards = request.session.pop(AFTERWARDS, "/")
    before_login(request, player, afterwards)
    login(request, player, BACKEND)
    return redirect(afterwards)


def _provider(request: HttpRequest) -> Any:
    if not settings.OIDC_ISSUER:
        raise Http404
    limits.spend("logins", limits.address_of(request))
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET,
        server_metadata_url=f"{settings.OIDC_ISSUER}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "default_timeout": PROVIDER_PATIENCE_S,
        },
    )


def _new_account(wanted: str) -> Player:
    player = Player(username=Player.normalize_username(as_username(wanted)))
    player.set_unusable_password()
    try:
        player.full_clean()
        names.refuse_unfit(player.username)
        player.claim_name()
    except ValidationError:
        player.username = f"Player{secrets.randbelow(10**8)}"
        player.claim_name()
    return player


def _provider_failed(request: HttpRequest, error: Exception) -> HttpResponse:
    """A provider can answer anything, and the libraries' errors share no base class."""
    logger.warning("OpenID Connect failed: %r", error)
    text = _("%(provider)s did not log you in. Try again.") % {"provider": settings.OIDC_NAME}
    return _turn_back(request, text)


def _turn_back(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect("login")
