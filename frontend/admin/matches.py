"""Looking at matches, and voiding their results. Nothing of a match can be edited here."""

from typing import Any, Final

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from frontend.admin.bases import ReadOnlyAdmin
from games.accounts import names, notices
from games.designs.formats.text import tidy_name
from games.models import Match, Player, Seat
from games.results import revisions

MAX_NAME_SEARCHED: Final = 100


class SeatInline(admin.TabularInline[Seat, Match]):
    model = Seat
    fields = readonly_fields = (
        "player",
        "is_bot",
        "by_token",
        "status",
        "time_ms",
        "steps",
        "unranked",
    )

    def has_view_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:  # type: ignore[override]
        return True  # the match's own page has checked


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ["id", "game", "players", "status", "time", "created_at", "voided", "look"]
    list_filter = ["game", "status", "is_void"]
    ordering = ["-created_at"]
    search_fields = ["id"]
    search_help_text = _("A match’s id or a player’s whole name.")
    show_full_result_count = False
    inlines = [SeatInline]
    # Never `setup`: it holds the seed and the order of the stack.
    fields = (
        *("look", "game", "level", "tile_set", "layout", "status", "ending", "time"),
        *("created_at", "ended_at", "with_bots", "custom_clock"),
    )
    readonly_fields = fields
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.defer("setup").with_seats().order_by(*self.ordering)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := tidy_name(search_term)[:MAX_NAME_SEARCHED]):
            return queryset, False
        if (by_id := queryset.filter(pk=term)).exists():
            return by_id, False
        named = Q(sound_key=names.caseless_key(term))
        if nickname_key := names.bare_key(term):
            named |= Q(is_guest=True, nickname_key=nickname_key)
        theirs = Seat.objects.filter(player__in=Player.objects.filter(named))
        return queryset.filter(pk__in=theirs.values("match")), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, and one on `setup` would spell it out."""
        field = lookup.partition("__")[0]
        return lookup == "seats__player" or field in self.list_filter

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.judge))
        return [path("<slug:pk>/judge/", view, name="games_match_judge"), *super().get_urls()]

    @transaction.atomic
    def judge(self, request: HttpRequest, pk: str) -> HttpResponse:
        if not request.user.has_perm("games.change_match"):
            raise PermissionDenied
        match = get_object_or_404(Match.objects.defer("setup"), pk=pk)
        reason = tidy_name(request.POST.get("reason", ""))
        if "restore" in request.POST:
            if match.is_void:
                revisions.restore(match)
                _tell_players(
                    match, gettext_noop("A result of yours that was voided counts again.")
                )
            self._report(request, match, gettext("The result counts again."))
        elif not match.is_over:
            messages.error(request, _("This match has no result yet."))
        elif not reason:
            messages.error(request, _("Give a reason. Its players will see it."))
        else:
            void(match, reason)
            self._report(request, match, gettext("The result is void: %s") % match.void_reason)
        return redirect("admin:games_match_change", match.pk)

    def _report(self, request: HttpRequest, match: Match, done: str) -> None:
        self.log_change(request, match, done)
        messages.success(request, done)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display(description=_("time"), ordering="time_ms")
    def time(self, match: Match) -> str:
        if match.time_ms is None:
            return ""
        return gettext("%(seconds)s s") % {"seconds": f"{match.time_ms / 1000:.2f}"}

    @admin.display(description=_("void"), ordering="is_void")
    def voided(self, match: Match) -> str:
        return (match.void_reason or gettext("Void")) if match.is_void else ""

    @admin.display(description=_("on the site"))
    def look(self, match: Match) -> str:
        links: list[tuple[str, Any]] = [(match.get_absolute_url(), _("Watch"))]
        if match.is_over:
            links = [(links[0][0], _("Result")), (reverse("replay", args=[match.pk]), _("Replay"))]
        return format_html_join(" ", '<a class="button" href="{}">{}</a>', links)


def void(match: Match, reason: str) -> None:
    revisions.void(match, reason)
    if reason:
        text = gettext_noop("A moderator voided one of your results. Reason: %(why)s")
    else:
        text = gettext_noop("A moderator watched one of your results, and voided it.")
    _tell_players(match, text, why=match.void_reason)


def _tell_players(match: Match, text: str, why: str = "") -> None:
    for player in Player.objects.filter(seats__match=match):
        notices.tell(player, text, match.get_absolute_url(), why=why)
