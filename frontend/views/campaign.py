"""The Tabletop campaign's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend import difficulty
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.modes.campaign import progress


@require_safe
@shows_results
def campaign(request: HttpRequest) -> HttpResponse:
    levels = progress(current_player(request))
    next_up = next((level for level in levels if not level.cleared), None)
    asked = (level for level in levels if str(level.number) == request.GET.get("level"))
    context = {
        "difficulty": difficulty.choice(request),
        "levels": levels,
        "cleared": sum(level.cleared for level in levels),
        "next_up": next_up,
        "chosen": next(asked, next_up or levels[-1]),
        "stars": sum(level.stars for level in levels),
    }
    return render(request, "frontend/campaign.html", context)
