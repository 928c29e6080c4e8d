"""A match's people, and reporting one of them."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.forms.reports import ReportForm
from games.accounts import relationships
from games.matches.access import watched_match
from games.models import Player
from games.results.history import player_or_404
from lobbies.social import reports


@login_required
@require_safe
@never_cache
def match_people(request: HttpRequest, match_id: str) -> HttpResponse:
    match = watched_match(request, match_id)
    context = {"match": match, "people": reports.people_at(match, cast(Player, request.user))}
    return render(request, "frontend/social/match_people.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, match_id: str, name: str) -> HttpResponse:
    me, match = cast(Player, request.user), watched_match(request, match_id)
    accused = player_or_404(name)
    if accused not in reports.people_at(match, me):
        raise Http404
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "match": match, "accused": accused}
        return render(request, "frontend/social/report.html", context)
    if form.cleaned_data["block"]:
        relationships.block(me, accused)
    reports.report(match, me, accused, form.cleaned_data["reason"], form.cleaned_data["note"])
    messages.success(request, _("Thank you. The moderators have your report, and the chat."))
    return redirect("match-people", match.id)
