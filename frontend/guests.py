"""Lets a visitor play at once, and keep what they played."""

import time
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from frontend.middleware import bans
from frontend.middleware.idempotency import is_from_a_page
from frontend.middleware.site_access import SecondStepNeededError
from games.accounts import authenticators, guests, idempotency, limits, relationships
from games.designs import makers, plays
from games.matches.access import current_player
from games.models import Player
from games.results import ratings, revisions
from lobbies import account_changes
from lobbies.social.chat import move_chat

# Named outright, because no password is checked on these logins.
BACKEND = "django.contrib.auth.backends.ModelBackend"
WAITING: Final = "awaits_second_step"
RANKING_PATIENCE_S: Final = 3  # enough for some hundreds of wins
COOKIE_ARRIVES_WITHIN: Final = timedelta(minutes=2)


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    """Only for POST requests, or every link preview would become a guest.

    A guest, new or not, takes the name. Raises `ValidationError` if they cannot have it.
    """
    player = current_player(request)
    if player is None:
        bans.refuse_newcomer(request)
        player = _guest_for(request, guests.clean_name(name) if name else "")
        login(request, player, BACKEND)
    if name and player.is_guest:
        guests.set_name(player, name)
    return player


def _guest_for(request: HttpRequest, name: str) -> Player:
    """One for each browser. Until its session cookie arrives, its CSRF cookie says which it is."""
    made: list[Player] = []

    def make() -> bytes:
        limits.spend("signups", limits.address_of(request))
        made.append(Player.objects.create_guest(name))
        return str(made[0].pk).encode()

    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if browser and is_from_a_page(request):
        earlier = idempotency.run_once(f"guest {browser}".encode(), make, COOKIE_ARRIVES_WITHIN)
        still_guests = Player.objects.filter(is_guest=True, is_active=True)
        if earlier and (guest := still_guests.filter(pk=int(earlier)).first()):
            return guest
    if not made:
        make()
    return made[0]


def next_page(request: HttpRequest, default: str = "/") -> str:
    wanted = request.POST.get("next", request.GET.get("next", ""))
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else default


def before_login(request: HttpRequest, account: Player, afterwards: str) -> None:
    """Every way of logging in to an account calls this, once it knows whose it is."""
    if authenticators.is_required(account) or authenticators.has_one(account):
        proof = account.get_session_auth_hash()
        request.session[WAITING] = (account.pk, proof, time.time(), afterwards)
        raise SecondStepNeededError
    take_guest_along(request, account)


def take_guest_along(request: HttpRequest, account: Player) -> None:
    before = current_player(request)
    if before and before.is_guest and before != account:
        merge_guest(before, account)


def merge_guest(guest: Player, account: Player) -> None:
    """For a guest who logs in. Each step is safe to repeat, and the guest goes last."""
    revisions.merge_results(guest, account, RANKING_PATIENCE_S)
    ratings.inherit(guest, account)
    makers.inherit(guest, account)
    plays.inherit(guest, account)
    relationships.merge(guest, account)
    account_changes.move_seats(guest, account)
    move_chat(guest, account)
    guest.delete()
