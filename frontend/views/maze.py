"""The start of a solo run: a Maze, a Sprint, or either one again beside its ghost."""

from typing import Any, Final

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from frontend import runs
from frontend.guests import player_or_new_guest
from games import data, kinds
from games.kind_types import Kind
from games.matches import dealing
from games.matches.access import watched_match
from games.matches.endings import shows_results
from games.models import Exhibit, LayoutVersion
from games.results import challenges

MOST_LISTED: Final = 20

pages_and_starts = require_http_methods(["GET", "HEAD", "POST"])


@pages_and_starts
def maze(request: HttpRequest) -> HttpResponse:
    asked = request.GET.dict() | request.POST.dict()
    if asked.get("fresh") in ("1", "true", "on"):
        return _run(request, kinds.MAZE, None, fresh=True)
    slug = str(asked.get("layout") or data.STANDARD_LAYOUT)
    slug = slug.replace("\0", "")
    layout = LayoutVersion.objects.published().filter(design__slug=slug).first()
    if layout is None:  # the page of one that was withdrawn says so
        if request.method == "POST":
            raise Http404
        return redirect(get_object_or_404(Exhibit, layout__slug=slug))
    return _run(request, kinds.MAZE, layout)


@pages_and_starts
def sprint(request: HttpRequest) -> HttpResponse:
    return _run(request, kinds.SPRINT, None)


def _run(
    request: HttpRequest, kind: Kind, layout: LayoutVersion | None, *, fresh: bool = False
) -> HttpResponse:
    """The page's script asks for a run, so that merely fetching the page starts none."""
    if request.method == "POST":
        match = dealing.start_alone(kind, player_or_new_guest(request), layout, fresh=fresh)
        return JsonResponse(runs.describe(match), status=201)
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # for that script
    context: dict[str, Any] = {"kind": kind, "restart": runs.restart_of(kind, layout, fresh=fresh)}
    context["design"] = layout.design if layout and not layout.built_in else None
    return render(request, kind.pages.play, context | {"match": None, "fresh": fresh})


@pages_and_starts
@shows_results
def challenge(request: HttpRequest, match_id: str) -> HttpResponse:
    """Says whose ghost waits, and shows nothing of the maze until the clock runs."""
    ghost = watched_match(request, match_id)
    if not ghost.can_be_ghost:
        return redirect(ghost)
    if request.method != "POST":
        seat = ghost.seats.all()[0]
        context = {
            "match": ghost,
            "seat": seat,
            "is_mine": seat.player is not None and seat.player == request.user,
            "duel": challenges.duel_of(seat),
            "tries": challenges.tries(seat)[:MOST_LISTED],
        }
        return render(request, "frontend/maze/challenge.html", context)
    match = dealing.start_alone(ghost.kind, player_or_new_guest(request), ghost=ghost)
    if "form" in request.POST:
        return redirect(match)
    return JsonResponse(runs.describe(match), status=201)
