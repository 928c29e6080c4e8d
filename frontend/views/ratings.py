"""The board of race ratings."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.matches.access import current_player
from games.matches.endings import shows_results
from games.models.rating import PROVISIONAL_RACES, Rating
from games.results import ratings

ROWS = 50


@require_safe
@shows_results
def board(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "page": Paginator(Rating.objects.board(), ROWS).get_page(request.GET.get("page")),
        "mine": player and ratings.of(player),
        "provisional_races": PROVISIONAL_RACES,
    }
    return render(request, "frontend/ratings/board.html", context)
