"""The start of a Maze run."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from frontend.guests import player_or_new_guest
from games import data, kinds
from games.matches import dealing
from games.models import MazeLayout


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
