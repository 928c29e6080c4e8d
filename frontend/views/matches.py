"""The page of a match, its result panel, and the start of a Maze run."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from frontend.guests import player_or_new_guest
from games import data, kinds
from games.matches import dealing
from games.matches.access import current_player, watched_match
from games.matches.endings import shows_results
from games.models import MazeLayout
from games.results.summary import summarise
from games.rules.engine import Status
from lobbies.models import Lobby


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def maze(request: HttpRequest) -> HttpResponse:
    """The page's script asks for a run, so that merely fetching the page starts none."""
    slug = request.POST.get("layout") or request.GET.get("layout") or data.STANDARD_LAYOUT
    layout = get_object_or_404(MazeLayout, slug=slug.replace("\0", "")).current
    if layout is None:
        raise Http404
    if request.method != "POST":
        return render(request, kinds.MAZE.pages.play, {"match": None, "kind": kinds.MAZE})
    match = dealing.start_alone(kinds.MAZE, player_or_new_guest(request), layout)
    return JsonResponse({"id": match.id}, status=201)


@require_safe
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = watched_match(request, match_id)
    return render(request, match.kind.pages.play, {"match": match, "kind": match.kind})


@require_safe
@never_cache
@shows_results
def result(request: HttpRequest, match_id: str) -> HttpResponse:
    match = watched_match(request, match_id)
    if not match.is_over:
        raise Http404
    player = current_player(request)
    # Only for its members: the link holds the lobby's code.
    lobbies = Lobby.objects.filter(rounds__match=match, seats__player=player)
    lobby = lobbies.with_details().first() if player else None
    next_level = None
    if lobby and match.level and match.status == Status.WON and lobby.game == match.game:
        next_level = match.kind.ruleset(match.level + 1)
    summary = summarise(match, player)
    context = {"match": match, "result": summary, "lobby": lobby, "next_level": next_level}
    return render(request, "frontend/_result.html", context)
