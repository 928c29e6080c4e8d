"""The list of lobbies, a lobby's page, and its buttons."""

import segno
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.background import is_live
from frontend.forms.lobbies import NewLobbyForm, SettingsForm, first_error
from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.models import Match, Player
from games.models.match import bot_name
from games.rules.commands import COLOURS
from lobbies import actions, presence
from lobbies.errors import LobbyError, NotAllowedError
from lobbies.listing import open_lobbies
from lobbies.models import Lobby

LISTED = 50
LOCAL_NAMES = ("127.0.0.1", "localhost", "[::1]", "0.0.0.0")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lobby_list(request: HttpRequest) -> HttpResponse:
    form = NewLobbyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            player = player_or_new_guest(request, request.POST.get("name", "").strip())
            return redirect(actions.create(player, form.cleaned_data))
        except LobbyError as error:
            form.add_error(None, error.message)
        except ValidationError as error:
            form.add_error(None, error.messages[0])
    typed_code = request.GET.get("code", "")
    if typed_code and (lobby := Lobby.objects.with_code(typed_code).first()):
        return redirect(lobby)
    context = {"form": form, "lobbies": open_lobbies()[:LISTED], "unknown_code": typed_code}
    return render(request, "frontend/lobbies/list.html", context)


@require_safe
@never_cache
def lobby_page(request: HttpRequest, code: str) -> HttpResponse:
    lobby = Lobby.objects.with_code(code).with_details().first()
    if lobby is None:
        return render(request, "frontend/lobbies/gone.html", status=404)
    if code != lobby.code:
        return redirect(lobby)
    player, seats = current_player(request), list(lobby.seats.all())
    present = presence.in_lobby(lobby) | ({player.pk} if player else set())
    is_host = player is not None and player.pk == lobby.host_id
    match = lobby.running_match
    link = _address_for_friends(request) + lobby.get_absolute_url()
    context = {
        "lobby": lobby,
        "seats": [
            {
                "seat": seat,
                "name": seat.player.username if seat.player else bot_name(index),
                "sprite": COLOURS[index % len(COLOURS)] if seat.player else "bot",
                "away": seat.player_id is not None and seat.player_id not in present,
            }
            for index, seat in enumerate(seats)
        ],
        "my_seat": next((seat for seat in seats if player and seat.player == player), None),
        "is_host": is_host,
        "needed": range(max(0, lobby.min_players - len(seats))),
        "has_room": sum(seat.player is not None for seat in seats) < lobby.max_players,
        "in_match": bool(player and match and match.seats.filter(player=player).exists()),
        "obstacle": actions.why_not_start(lobby, seats),
        "settings_form": SettingsForm(lobby) if is_host else None,
        "link": link,
        # The code is the slow part of this page, and live refreshes do not use it.
        "qr": None if is_live(request) else segno.make(link).svg_data_uri(light="#fff", border=2),
    }
    return render(request, "frontend/lobbies/lobby.html", context)


def _address_for_friends(request: HttpRequest) -> str:
    on_the_server = split_domain_port(request.get_host())[0] in LOCAL_NAMES
    known: str = settings.SITE_URL or (settings.NETWORK_URL if on_the_server else "")
    return known or request.build_absolute_uri("/").rstrip("/")


@require_POST
def lobby_action(request: HttpRequest, code: str) -> HttpResponse:
    lobby = get_object_or_404(Lobby.objects.with_code(code).with_details())
    try:
        destination = _perform(request, lobby)
    except LobbyError as error:
        problem = error.message
    except ValidationError as error:
        problem = error.messages[0]
    else:
        return HttpResponse(status=204) if is_live(request) else redirect(destination or lobby)
    if is_live(request):
        return HttpResponse(problem, status=409, content_type="text/plain; charset=utf-8")
    messages.error(request, problem)
    return redirect(lobby)


def _perform(request: HttpRequest, lobby: Lobby) -> Match | str | None:
    """Does what the pressed button says, and gives the page to go to if it is not the lobby's."""
    wanted, _colon, number = request.POST.get("do", "").partition(":")
    if wanted == "join":
        name = request.POST.get("name", "").strip()
        actions.join(lobby, player_or_new_guest(request, name), ready=False)
        return None
    player = current_player(request)
    if player is None:
        raise NotAllowedError("not_seated", _("Take a seat first."))
    match wanted:
        case "leave":
            actions.leave(lobby, player)
            return "lobbies"
        case "start":
            return actions.start(lobby, player)
        case "next_level":
            actions.configure(lobby, player, {"level": _number(number)})
            return actions.start(lobby, player)
        case "ready" | "not_ready":
            actions.set_ready(lobby, player, wanted == "ready")
        case "add_bot":
            actions.add_bots(lobby, player)
        case "remove":
            actions.remove(lobby, player, _number(number))
        case "make_host":
            actions.hand_over(lobby, player, _number(number))
        case _:
            _configure(request, lobby, player)
    return None


def _configure(request: HttpRequest, lobby: Lobby, player: Player) -> None:
    form = SettingsForm(lobby, request.POST)
    if problem := first_error(form):
        raise ValidationError(problem)
    actions.configure(lobby, player, form.changes())


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise ValidationError(_("That is not a number."))
    return int(text)
