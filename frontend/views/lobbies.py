"""The list of lobbies, and a lobby's page."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend import difficulty, invites, lobby_rows
from frontend.forms.lobbies import NewLobbyForm, SettingsForm
from frontend.guests import player_or_new_guest
from frontend.links import address_for_friends, qr_code
from games.bots.names import bot_name
from games.matches.access import current_player
from games.models import Player
from games.rules.commands import COLOURS
from lobbies import closures
from lobbies.lobby import actions, roll_call
from lobbies.models import Lobby, Party
from lobbies.tables import access, options, people, series
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import find


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lobby_list(request: HttpRequest) -> HttpResponse:
    form = NewLobbyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        remembered = {"difficulty": difficulty.chosen(request)}
        try:
            player = player_or_new_guest(request, request.POST.get("name", "").strip())
            return redirect(actions.create(player, form.cleaned_data | remembered))
        except LobbyError as error:
            form.add_error(None, error.message)
        except ValidationError as error:
            form.add_error(None, error.messages[0])
    typed_code = request.GET.get("code", "")
    if typed_code and (found := find(typed_code)):
        return redirect(found)
    context = {"form": form, "rows": lobby_rows.draw_all(), "unknown_code": typed_code}
    return render(request, "frontend/lobbies/list.html", context)


def gone_page(request: HttpRequest, code: str, *, is_party: bool = False) -> HttpResponse:
    context = {"reason": closures.reason_for(code), "is_party": is_party}
    return render(request, "frontend/lobbies/gone.html", context, status=404)


def seat_rows(lobby: Lobby, viewer: Player | None) -> list[dict[str, Any]]:
    is_here = people.attendance(lobby.all_topics) | ({viewer.pk: True} if viewer else {})
    return [
        {
            "seat": seat,
            "name": seat.player.name if seat.player else bot_name(index),
            "sprite": COLOURS[index % len(COLOURS)] if seat.player else "bot",
            "away": seat.player_id is not None and not is_here.get(seat.player_id),
        }
        for index, seat in enumerate(lobby.seats.all())
    ]


@require_safe
@never_cache
def lobby_page(request: HttpRequest, code: str) -> HttpResponse:
    has_barred = Exists(Lobby.barred.through.objects.filter(lobby=OuterRef("pk")))
    lobby = Lobby.objects.with_code(code).with_details().annotate(has_barred=has_barred).first()
    if lobby is None:
        party = Party.objects.with_code(code).first()
        return redirect(party) if party else gone_page(request, code)
    if code != lobby.code:
        return redirect(lobby)
    player, seats = current_player(request), list(lobby.seats.all())
    is_host = lobby.is_hosted_by(player)
    address = address_for_friends(request)
    link = address + lobby.get_absolute_url()
    context = {
        "lobby": lobby,
        "seats": seat_rows(lobby, player),
        "my_seat": next((seat for seat in seats if player and seat.player == player), None),
        "is_host": is_host,
        "needed": range(max(0, lobby.min_players - len(seats))),
        "waiting": list(lobby.waiting.all()),
        "series": series.of(lobby.played.values("match")) if lobby.match_id else None,
        "in_match": access.plays_in(lobby.match, player),
        "obstacle": roll_call.take(lobby, seats, player).obstacle,
        "shut_out": None if player in lobby.people else access.why_not_join(lobby, player),
        "may_chat": player in lobby.people or access.chat_circle(lobby).includes(player),
        "barred": list(lobby.barred.all()) if is_host and lobby.has_barred else [],  # type: ignore[attr-defined]
        "settings_form": SettingsForm(lobby) if is_host else None,
        "variations": list(options.variations_in_words(lobby)),
        "address": address,
        "link": link,
        "qr": qr_code(request, link),
    }
    response = render(request, "frontend/lobbies/lobby.html", context)
    invites.remember(request, response, lobby)
    return response
