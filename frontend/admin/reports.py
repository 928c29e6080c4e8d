"""The queue of players' reports. Bans and voids are made from the pages that a report links to."""

from typing import Any, Final

from django.contrib import admin
from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.accounts import notices
from games.models import Player
from games.models.report import Report

THANKS: Final[dict[str, str]] = {
    Report.Status.UPHELD: gettext_noop("The moderators upheld your report of %(name)s. Thank you."),
    Report.Status.DISMISSED: gettext_noop(
        "The moderators read your report of %(name)s, and took no action."
    ),
}


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["__str__", "status", "reporter", "made_at"]
    list_filter = ["status", "reason"]
    list_select_related = ["accused", "reporter"]
    search_fields = [
        "accused__username",
        "accused__nickname",
        "reporter__username",
        "reporter__nickname",
    ]
    readonly_fields = ["about", "by", "reason", "note", "played", "made_at", "chat"]
    fields = [*readonly_fields, "status"]
    actions = ["uphold", "dismiss"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Open ones first, and of those the one that has waited longest."""
        waiting_since = Case(When(status=Report.Status.OPEN, then="made_at"))
        return [waiting_since.asc(nulls_last=True), "-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """Nobody judges a report about themselves, but for a superuser, who may be alone."""
        reports = super().get_queryset(request)
        return reports if request.user.is_superuser else reports.exclude(accused=request.user.pk)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        # The status as the page showed it, so that an old page does not undo another's verdict.
        return super().formfield_for_dbfield(db_field, request, show_hidden_initial=True, **options)

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        if "status" in form.changed_data:
            settle(obj, obj.status)

    @admin.display(description=_("about"))
    def about(self, report: Report) -> str:
        others = Report.objects.filter(accused=report.accused).exclude(pk=report.pk)
        url = f"{reverse('admin:games_report_changelist')}?accused={report.accused_id}"
        count = _("Other reports about them: %d") % others.count()
        return format_html('{} · <a href="{}">{}</a>', _link(report.accused), url, count)

    @admin.display(description=_("made by"))
    def by(self, report: Report) -> str:
        return _link(report.reporter)

    @admin.display(description=_("match"))
    def played(self, report: Report) -> str:
        if report.match is None:
            return "–"
        url = reverse("admin:games_match_change", args=[report.match_id])
        return format_html('<a href="{}">{}</a>', url, report.match)

    @admin.display(description=_("chat"))
    def chat(self, report: Report) -> str:
        """The lines of the reported player are in bold."""
        lines = (
            (
                f"{line.written_at:%H:%M:%S}",
                "strong" if line.author_id == report.accused_id else "span",
                line.author.name,
                line.text,
            )
            for line in report.lines.select_related("author")
        )
        row = "<div>{0} <{1}><bdi>{2}</bdi>: <bdi>{3}</bdi></{1}></div>"
        return format_html_join("", row, lines) or str(_("Nothing was written."))

    @admin.action(description=_("Uphold"), permissions=["change"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle_all(request, reports, Report.Status.UPHELD)

    @admin.action(description=_("Dismiss"), permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._settle_all(request, reports, Report.Status.DISMISSED)

    def _settle_all(
        self, request: HttpRequest, reports: QuerySet[Report], status: Report.Status
    ) -> None:
        settled = [report for report in reports if settle(report, status)]
        for report in settled:
            self.log_change(request, report, str(status.label))
        self.message_user(request, _("Reports settled: %d.") % len(settled))


@transaction.atomic
def settle(report: Report, status: str) -> bool:
    is_news = Report.objects.filter(pk=report.pk).exclude(status=status).update(status=status)
    if is_news and status in THANKS:
        notices.tell(report.reporter, THANKS[status], name=report.accused.name)
    return bool(is_news)


def _link(player: Player) -> str:
    url = reverse("admin:games_player_change", args=[player.pk])
    name = f"{player.nickname} ({player.username})" if player.nickname else player.username
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, name)
