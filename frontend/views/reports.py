"""A match's people, and reporting one of them or its result."""

from math import inf
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.forms.reports import ReportForm, ResultReportForm
from frontend.guests import player_or_new_guest
from frontend.views.matches import no_spoilers
from games.accounts import relationships
from games.matches.access import current_player, may_watch, watched_match
from games.models import Match, Player, Report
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
    reason, note = form.cleaned_data["reason"], form.cleaned_data["note"]
    _thank(request, reports.report(match, me, accused, reason, note))
    return redirect("match-people", match.id)


@require_http_methods(["GET", "HEAD", "POST"])
def report_result(request: HttpRequest, match_id: str) -> HttpResponse:
    """Open to anybody who may see the replay. `?player=` says whose result is meant."""
    match = get_object_or_404(Match.objects.finished().with_seats(), pk=match_id)
    me = current_player(request)
    if not may_watch(match, me):
        return no_spoilers(request, match)
    seats = sorted(match.seats.all(), key=lambda seat: seat.place or inf)
    others = [seat.player for seat in seats if seat.player and seat.player != me]
    data = request.POST if request.method == "POST" else None
    form = ResultReportForm(others, data, first=request.GET.get("player", ""))
    if not form.is_valid():
        context = {"form": form, "match": match, "others": others}
        return render(request, "frontend/social/report_result.html", context)
    me, accused = player_or_new_guest(request), form.cleaned_data["player"]
    note = form.cleaned_data["note"]
    _thank(request, reports.report(match, me, accused, Report.Reason.CHEATING, note))
    return redirect("replay", match.id)


def _thank(request: HttpRequest, report: Report) -> None:
    if report.status == Report.Status.OPEN:
        messages.success(request, _("Thank you. The moderators have your report."))
    else:
        messages.info(request, _("You reported this before, and the moderators have decided."))
