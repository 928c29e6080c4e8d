"""Makes a ban hold for its player's browser. An address would shut out a whole school."""

from typing import Final

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from frontend.middleware.fetches import is_fetch
from games.models import Player

COOKIE: Final = "banned"


class BannedBrowserError(Exception):
    pass


def refuse_newcomer(request: HttpRequest) -> None:
    """Before a guest or an account is made. Whoever else has an account may still log in."""
    suspects = [request.session.get(SESSION_KEY), request.get_signed_cookie(COOKIE, None)]
    banned = Player.objects.filter(pk__in=[each for each in suspects if each], is_active=False)
    if banned.exclude(banned_until__lte=timezone.now()).exists():
        raise BannedBrowserError


def remember(request: HttpRequest | None, player: Player) -> None:
    request.banned_player_id = player.pk  # type: ignore[union-attr]


class BanMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """The session says whose browser this is, until a POST logs out or in."""
        if request.method == "POST" and SESSION_KEY in request.session and not request.user.pk:
            player_id = request.session.get(SESSION_KEY, 0)  # gone if its password has changed
            if banned := Player.objects.filter(pk=player_id, is_active=False).first():
                remember(request, banned)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if player_id := getattr(request, "banned_player_id", None):
            response.set_signed_cookie(
                COOKIE,
                str(player_id),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, BannedBrowserError):
            return None
        message = _(
            "Somebody who played in this browser is banned, so nobody new can play here until "
            "the ban ends. If you have an account of your own, log in."
        )
        if is_fetch(request) or "X-CSRFToken" in request.headers:
            return HttpResponse(message, status=403, content_type="text/plain; charset=utf-8")
        return render(request, "403.html", {"message": message}, status=403)
