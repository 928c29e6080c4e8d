"""The page of a match, and its result panel."""

from django.db.models import Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend import invites, result_panel, runs, table_context
from games.matches.access import current_player, may_watch, watched_match
from games.matches.endings import shows_results
from games.models import Match
from lobbies.models import LobbyMatch


@require_safe
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    player = current_player(request)
    lobby = Subquery(LobbyMatch.objects.filter(match=match_id).values("lobby"))
    match = get_object_or_404(Match.objects.with_details().annotate(lobby_id=lobby), pk=match_id)
    if not may_watch(match, player):
        return no_spoilers(request, match)
    wish = table_context.seat_to_ask_for(request, match)
    is_seated = player and any(seat.player_id == player.pk for seat in match.seats.all())
    context = {
        "match": match,
        "kind": match.kind,
        "wish": wish,
        "design": None if match.is_withdrawn else match.custom_design,
        "lobby_id": match.lobby_id if is_seated else None,  # type: ignore[attr-defined]
        "fresh": match.is_fresh,
        "run": runs.describe(match),
        "restart": runs.restart_after(match),
    }
    response = render(request, match.kind.pages.play, context)
    if wish:
        invites.remember(request, response, wish.lobby)
    return response


def no_spoilers(request: HttpRequest, match: Match) -> HttpResponse:
    if match.day is None:  # a guard hides it, for reasons of its own
        raise Http404
    return render(request, "frontend/stats/daily_hidden.html", {"kind": match.kind}, status=403)


@require_safe
@never_cache
@shows_results
def result(request: HttpRequest, match_id: str) -> HttpResponse:
    match = watched_match(request, match_id)
    if not match.is_over:
        raise Http404
    context = result_panel.context(match, current_player(request))
    context |= table_context.after_match(request, match)
    return render(request, result_panel.TEMPLATE, context)
