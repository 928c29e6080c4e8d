"""The list of lessons, and a lesson's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from frontend.guests import player_or_new_guest
from games.matches.access import watched_match
from games.modes import tutorial


@require_http_methods(["GET", "HEAD", "POST"])
def lessons(request: HttpRequest) -> HttpResponse:
    """A POST starts the lesson that it names, or else the first."""
    if request.method != "POST":
        return render(request, "frontend/tutorial/list.html", {"lessons": tutorial.LESSONS})
    asked = request.POST.get("lesson", "1")
    number = next((number for number in tutorial.LESSONS if str(number) == asked), None)
    if number is None:
        raise Http404
    return redirect("lesson", tutorial.start(player_or_new_guest(request), number).id)


@require_safe
def lesson(request: HttpRequest, match_id: str) -> HttpResponse:
    match = watched_match(request, match_id)
    taught = tutorial.lesson_of(match)
    if taught is None:
        raise Http404
    context = {"match": match, "kind": match.kind, "lesson": taught, "last": len(tutorial.LESSONS)}
    return render(request, "frontend/tutorial/lesson.html", context)
