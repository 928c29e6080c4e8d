"""The second step of a login, and adding or removing the app that it asks for."""

import time
from typing import Any, Final, cast

import segno
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_otp.util import random_hex

from frontend.forms.accounts import ConfirmPasswordForm
from frontend.guests import BACKEND, WAITING, take_guest_along
from frontend.views.accounts import account_required, tries_a_password
from games.accounts import authenticators, sessions
from games.models import Player

PATIENCE_S: Final = 15 * 60
NEW_KEY: Final = "authenticator_key"


@never_cache
@tries_a_password
def second_step(request: HttpRequest) -> HttpResponse:
    """Nobody is logged in until it is passed, so no other route or socket needs to know of it."""
    pk, proof, since, next_page = request.session.get(WAITING, (0, "", 0, ""))
    player = Player.objects.filter(pk=pk, is_active=True).first()
    if not player or proof != player.get_session_auth_hash() or time.time() > since + PATIENCE_S:
        return redirect("login")
    if not authenticators.has_one(player):
        return _add(request, player, next_page)
    if request.method == "POST" and authenticators.accepts(player, request.POST.get("code", "")):
        _log_in(request, player)
        return redirect(next_page)
    return _page(request)


@account_required
@tries_a_password
def authenticator(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if not authenticators.has_one(player):
        return _add(request, player, "/accounts/")
    if request.method == "POST" and authenticators.accepts(player, request.POST.get("code", "")):
        authenticators.remove(player)
        return redirect("authenticator")
    return _page(request, removes=True)


def _add(request: HttpRequest, player: Player, next_page: str) -> HttpResponse:
    key = request.session.setdefault(f"{NEW_KEY}:{player.pk}", random_hex(20))
    is_logging_in = request.user != player  # and has just given the password
    form = None if is_logging_in else ConfirmPasswordForm(player, request.POST or None)
    is_owner = request.method == "POST" and (form is None or form.is_valid())
    if is_owner and (codes := authenticators.add(player, key, request.POST.get("code", ""))):
        del request.session[f"{NEW_KEY}:{player.pk}"]
        if is_logging_in:
            _log_in(request, player)
        sessions.end_others(request)  # they never gave a code
        return _page(request, codes=codes, next_page=next_page)
    address, secret = authenticators.describe(player, key)
    picture = segno.make(address).svg_data_uri(scale=4, light="white")
    return _page(request, picture=picture, secret=secret, form=form)


def _log_in(request: HttpRequest, player: Player) -> None:
    del request.session[WAITING]
    take_guest_along(request, player)
    login(request, player, BACKEND)


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "frontend/accounts/authenticator.html", context)
