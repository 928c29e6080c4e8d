"""What the buttons of a lobby do, on its page, on a result and for a spectator."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend import difficulty, invites
from frontend.form_actions import number, perform_and_redirect, pressed_button
from frontend.forms.lobbies import SettingsForm, valid
from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.models import Match, Player
from lobbies.lobby import actions
from lobbies.models import Lobby
from lobbies.tables import access
from lobbies.tables.errors import NotAllowedError
from lobbies.tables.lock import locked_by_host


@require_POST
def lobby_action(request: HttpRequest, code: str) -> HttpResponse:
    lobby = Lobby.objects.with_code(code).with_details().first()
    if lobby is None:
        return redirect("lobby", code)  # which says that it has closed
    return perform_and_redirect(request, lambda: _perform(request, lobby), lobby)


@require_POST
def ask_for_seat(request: HttpRequest, match_id: str) -> HttpResponse:
    """A refusal leads to the lobby's page, which can show it."""
    lobby = Lobby.objects.filter(played__match=match_id).first()
    if lobby is None or not invites.holds_one(request, lobby, match_id):
        raise Http404

    def join() -> Match | None:
        _join(request, lobby)
        return lobby.match

    return perform_and_redirect(request, join, lobby)


def _join(request: HttpRequest, lobby: Lobby) -> None:
    name = request.POST.get("name", "").strip()
    access.check_may_join(lobby, current_player(request), name)  # before a guest is made
    actions.join(lobby, player_or_new_guest(request, name), ready=False, or_wait=True)


def _perform(request: HttpRequest, lobby: Lobby) -> Match | str | None:
    """Does what the pressed button says, and gives the page to go to if it is not the lobby's."""
    wanted, argument = pressed_button(request)
    if wanted == "join":
        _join(request, lobby)
        return None
    player = current_player(request)
    if wanted == "screen":
        return _become_screen(lobby, player)
    if player is None:
        raise NotAllowedError("not_seated", _("Join in first."))
    match wanted:
        case "leave":
            actions.leave(lobby, player)
            return "lobbies"
        case "start":
            return _start(request, lobby, player)
        case "next_level":
            return _start(request, lobby, player, level=number(argument))
        case "again":
            return _start(request, lobby, player, deal=lobby.match)
        case "ready" | "not_ready":
            actions.set_ready(lobby, player, wanted == "ready")
        case "add_bot":
            _add_bot(lobby, player, argument)
        case "remove":
            actions.remove(lobby, player, number(argument))
        case "let_back_in":
            actions.let_back_in(lobby, player, number(argument))
        case "make_host":
            actions.hand_over(lobby, player, number(argument))
        case _:
            actions.configure(lobby, player, _changes(request, lobby))
    return None


def _become_screen(lobby: Lobby, player: Player | None) -> str:
    """A seat that stayed with the television would hold up the start. A match is never left."""
    if player and access.role_of(lobby, player).is_in and not access.plays_in(lobby.match, player):
        actions.leave(lobby, player)
    return reverse("lobby-screen", args=[lobby.code])


def _start(request: HttpRequest, lobby: Lobby, host: Player, **dealt: Any) -> Match:
    """With the settings that the page shows. The button itself may say what is `dealt`."""
    after, changes = request.POST.get("after", ""), {}
    if "game" in request.POST and after == (lobby.match_id or ""):  # or it is a second press
        SettingsForm(lobby, request.POST).check_up_to_date()
        changes = _changes(request, lobby)
    if dealt:
        changes = {name: changes[name] for name in changes.keys() - {"game", "level"}}
    return actions.start_after(lobby, host, after, changes, dealt)


@transaction.atomic
def _add_bot(lobby: Lobby, host: Player, seats_shown: str) -> None:
    with locked_by_host(lobby, host) as current:
        if not seats_shown or current.seats.count() <= number(seats_shown):
            actions.add_bots(lobby, host)


def _changes(request: HttpRequest, lobby: Lobby) -> dict[str, Any]:
    form = valid(SettingsForm(lobby, request.POST))
    if "difficulty" in (changes := form.changes()):
        difficulty.chosen(request)
    return changes
