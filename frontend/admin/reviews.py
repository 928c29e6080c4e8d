"""One list of the runs that wait for a moderator, each with what it takes to judge it."""

from functools import partial
from typing import Final, NamedTuple

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from frontend.admin.bases import OnePageAdmin, admin_page
from frontend.admin.matches import void
from frontend.admin.reports import settle
from frontend.form_actions import whole_number
from games.matches import endings, step_times
from games.models import Report, Review, Seat
from games.results import reviews

PER_PAGE: Final = 10
OTHER_RUNS: Final = 6
TALLEST_MS: Final = 600  # a longer step is cut off, so that the short ones can be told apart


class Chart(NamedTuple):
    """Paths in a box that is one wide for each step, and `TALLEST_MS` high."""

    steps: int
    bars: str
    efforts: str
    percent: int  # the run's time, of its effort


class Run(NamedTuple):
    seat: Seat
    chart: Chart | None
    reports: QuerySet[Report]
    others: QuerySet[Seat]


@admin.register(Review)
class ReviewAdmin(OnePageAdmin):
    permission = "games.change_match"  # whoever may void a result

    def page(self, request: HttpRequest) -> HttpResponse:
        endings.catch_up()
        waiting = reviews.waiting().select_related("match", "player")
        if not request.user.is_superuser:  # who may be alone
            waiting = waiting.exclude(player=request.user.pk)
        if request.method == "POST":
            self._decide(request, waiting)
            return redirect(request.get_full_path())
        page = Paginator(waiting, PER_PAGE).get_page(request.GET.get("page"))
        title, runs = capfirst(self.opts.verbose_name_plural), [_run(seat) for seat in page]
        context = {"title": title, "page": page, "runs": runs, "tallest_ms": TALLEST_MS}
        return admin_page(self, request, "runs_to_check.html", **context)

    @transaction.atomic
    def _decide(self, request: HttpRequest, waiting: QuerySet[Seat]) -> None:
        endings.lock()  # so that two moderators take turns
        verdict = request.POST.get("verdict")
        seat = waiting.filter(pk=whole_number(request.POST.get("seat")) or 0).first()
        if not (seat and seat.player and verdict in ("accept", "trust", "void")):
            messages.error(request, _("That run no longer waits, so nothing was changed."))
            return
        outcome = Report.Status.UPHELD if verdict == "void" else Report.Status.DISMISSED
        for report in _reports_of(seat):
            settle(report, outcome)
        if verdict == "void":
            void(seat.match, reason="")
            done = _("The run of %(name)s is void.")
        elif verdict == "trust":
            reviews.accept(seat)
            transaction.on_commit(partial(reviews.trust, seat.player))  # or the locks could cross
            done = _("%(name)s is trusted, and their fast runs are accepted.")
        else:
            reviews.accept(seat)
            done = _("The run of %(name)s is accepted.")
        done %= {"name": seat.name}
        self.log_change(request, seat.player if verdict == "trust" else seat.match, done)
        messages.success(request, done)


def _reports_of(seat: Seat) -> QuerySet[Report]:
    return reviews.open_reports().filter(match=seat.match_id, accused=seat.player_id)


def _run(seat: Seat) -> Run:
    others = Seat.objects.history().filter(player=seat.player_id, game=seat.game)
    others = others.exclude(pk=seat.pk).exclude(time_ms=None)[:OTHER_RUNS]
    chart = _chart(step_times.of(seat)) if seat.par else None
    return Run(seat, chart, _reports_of(seat).select_related("reporter"), others)


def _chart(steps: list[step_times.StepTime]) -> Chart | None:
    if not steps:
        return None
    bars = (
        f"M{at}.1 {TALLEST_MS}v-{min(s.ms, TALLEST_MS)}h.8V{TALLEST_MS}z"
        for at, s in enumerate(steps)
    )
    efforts = (f"M{at} {TALLEST_MS - step.effort_ms}h1" for at, step in enumerate(steps))
    percent = 100 * sum(step.ms for step in steps) // sum(step.effort_ms for step in steps)
    return Chart(len(steps), "".join(bars), "".join(efforts), percent)
