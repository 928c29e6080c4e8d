"""Lets a visitor play at once."""

from django.contrib.auth import login
from django.http import HttpRequest

from games.accounts import limits
from games.matches.access import current_player
from games.models import Player

# Named outright, because no password is checked on these logins.
BACKEND = "django.contrib.auth.backends.ModelBackend"


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    """Only for POST requests, or every link preview would become a guest.

    Raises `ValidationError` if a new guest cannot have the name.
    """
    if player := current_player(request):
        return player
    limits.spend("signups", limits.address_of(request))
    guest = _named_guest(name) if name else Player.objects.create_guest()
    login(request, guest, BACKEND)
    return guest


def _named_guest(name: str) -> Player:
    guest = Player(username="_".join(Player.normalize_username(name).split()), is_guest=True)
    guest.set_unusable_password()
    guest.full_clean()
    guest.claim_name()
    return guest
