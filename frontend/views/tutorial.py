"""The list of lessons, and a lesson's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from frontend import progress
from frontend.form_actions import perform_and_redirect
from frontend.guests import player_or_new_guest
from games import kinds
from games.matches.access import watched_match
from games.models import Match
from games.modes import tutorial
from lobbies.lobby import actions


@require_http_methods(["GET", "HEAD", "POST"])
def lessons(request: HttpRequest) -> HttpResponse:
    """A POST starts the lesson that it names, or else the first, or with `play` a real match."""
    if request.method != "POST":
        return render(request, "frontend/tutorial/list.html", {"lessons": tutorial.LESSONS})
    if "play" in request.POST:
        return perform_and_redirect(request, lambda: _first_match(request), "tutorial")
    asked = request.POST.get("lesson", "1")
    number = next((number for number in tutorial.LESSONS if str(number) == asked), None)
    if number is None:
        raise Http404
    match = tutorial.start(player_or_new_guest(request), number)
    request.session[progress.LESSON_KEY] = number
    return redirect("lesson", match.id)


def _first_match(request: HttpRequest) -> Match:
    """By the rules that the lessons teach, and with the most helpful bots."""
    options = {"game": kinds.CLASSIC.name, "difficulty": "easy"}
    match = actions.quick_start(player_or_new_guest(request), options, progress.BOTS)
    request.session[progress.LESSON_KEY] = 0
    return match


@require_safe
def lesson(request: HttpRequest, match_id: str) -> HttpResponse:
    match = watched_match(request, match_id)
    taught = tutorial.lesson_of(match)
    if taught is None:
        raise Http404
    context = {"match": match, "kind": match.kind, "lesson": taught, "last": len(tutorial.LESSONS)}
    return render(request, "frontend/tutorial/lesson.html", context)
