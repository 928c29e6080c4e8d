"""A lobby's shared screen, for a television."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend import result_panel
from frontend.links import address_for_friends, is_local, qr_code
from frontend.views.lobbies import gone_page, seat_rows
from games.matches.access import may_watch
from games.matches.endings import shows_results
from games.models import Match
from lobbies.lobby import roll_call
from lobbies.models import Lobby
from lobbies.tables import series


@require_safe
@never_cache
@shows_results
def lobby_screen(request: HttpRequest, code: str) -> HttpResponse:
    """The whole room looks at it, so it shows the same whoever is logged in."""
    lobby = Lobby.objects.with_code(code).with_details().first()
    if lobby is None:
        return gone_page(request, code)
    if code != lobby.code:
        return redirect("lobby-screen", lobby.code)
    match, address = _match_to_show(lobby), address_for_friends(request)
    host = address.partition("://")[2]
    context = {
        "lobby": lobby,
        "match": match,
        "seats": seat_rows(lobby, None),
        "needed": range(max(0, lobby.min_players - len(lobby.seats.all()))),
        "obstacle": roll_call.take(lobby, lobby.seats.all()).obstacle,
        "series": series.of(lobby.played.values("match")) if match else None,
        "address": host,
        "is_local": is_local(host),
        "qr": qr_code(request, f"{address}{lobby.get_absolute_url()}#controller"),
    }
    if match and match.is_over:
        context |= result_panel.context(match, None)
    return render(request, "frontend/screen/lobby.html", context)


def _match_to_show(lobby: Lobby) -> Match | None:
    """Only what a stranger may watch."""
    match = lobby.match_id and Match.objects.with_details().filter(pk=lobby.match_id).first()
    return match if match and may_watch(match, None) else None
