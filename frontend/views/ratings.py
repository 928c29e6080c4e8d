"""The leaderboards' page with the race ratings."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from frontend.board_choice import BoardChoice
from frontend.views.leaderboards import PAGE_SIZE
from games import kinds
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.models.rating import PROVISIONAL_RACES, Rating
from games.results import ratings


@require_safe
@shows_results
def board(request: HttpRequest) -> HttpResponse:
    player, listed = current_player(request), Rating.objects.board()
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    rows, mine = dict(enumerate(page, page.start_index())), player and ratings.of(player)
    if player and mine and mine.races and not player.is_guest and page.has_other_pages():
        first = max(0, listed.ahead_of(mine).count() - 1)
        rows |= dict(enumerate(listed[first : first + 3], first + 1))
    return BoardChoice(request, kinds.RACE.name).show(
        "frontend/ratings/board.html",
        (),
        page=page,
        rows=[
            (rank, rows[rank], rank > min(rows) and rank - 1 not in rows) for rank in sorted(rows)
        ],
        mine=mine,
        provisional_races=PROVISIONAL_RACES,
    )
