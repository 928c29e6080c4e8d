"""Keeps a site for members shut, and the admin shut to staff who lack an authenticator app."""

from typing import Any, Final

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from frontend.middleware.fetches import is_fetch
from games.accounts import authenticators
from games.matches.access import current_player
from games.models import ApiToken, InvitationLink, Player
from lobbies.parties import site_access

INVITATION: Final = "invitation"


class SecondStepNeededError(Exception):
    """Leaves a login's view, the admin's too, between checking the password and logging in."""


def may_sign_up(request: HttpRequest) -> bool:
    usable = InvitationLink.objects.filter(is_revoked=False, expires_at__gt=timezone.now())
    return (
        not site_access.is_for_members()
        or usable.filter(key=request.session.get(INVITATION, "")).exists()
    )


def _visitor(request: HttpRequest) -> Player | None:
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "token" and request.path_info.startswith("/api/v1/"):
        token = ApiToken.objects.find(key.strip())
        return token.player if token else None
    return current_player(request)


def _is_admitted(request: HttpRequest) -> bool:
    player = _visitor(request)
    if request.path_info == "/api/v1/accounts/":  # or any member could make more
        return False
    if request.path_info == "/accounts/signup/" and may_sign_up(request):
        return True
    return site_access.admits(player, request.path_info)


class SiteAccessMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        if site_access.is_for_members() and not _is_admitted(request):
            if request.path_info.startswith("/api/v1/") or is_fetch(request):
                message = _("This site is for members. To join, ask for an invitation link.")
                error = {"code": "permission_denied", "message": message, "fields": {}}
                return JsonResponse(error, status=403)
            return redirect_to_login(request.get_full_path())
        player = current_player(request) if request.path_info.startswith("/admin/") else None
        if player and authenticators.is_required(player) and not authenticators.has_one(player):
            return redirect("authenticator")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return redirect("login-code") if isinstance(error, SecondStepNeededError) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if site_access.is_for_members():  # no shared cache may pass on what a member was shown
            patch_cache_control(response, private=True)
        return response
