"""The replay of a finished match."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from frontend.views.matches import no_spoilers
from games.matches import replay
from games.matches.access import current_player, may_watch
from games.matches.endings import shows_results
from games.models import Match
from games.results.summary import summarise


@require_safe
@shows_results
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.with_seats(), pk=match_id)
    player = current_player(request)
    if not may_watch(match, player):
        return no_spoilers(request, match)
    if not match.is_over:
        return redirect(match)
    seats, loaded = match.seats.all(), replay.load(match)
    context = {
        "match": match,
        "result": summarise(match, player),
        "names": replay.who_played(match),
        "lineup": _(", ").join(seat.name for seat in seats),
        "review": loaded.review,
        "data": {
            "state": loaded.state,
            "events": msgspec.to_builtins(loaded.events),
            "players": match.roster(),
            "seat": next((seat.index for seat in seats if player and seat.player == player), None),
        },
    }
    return render(request, match.kind.pages.replay, context)
