"""Looking at lobbies and parties, and closing them."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.admin.bases import ReadOnlyAdmin
from frontend.admin.moderating import ReasonAdmin, act_with_reason
from lobbies import closures
from lobbies.models import Lobby, Party
from lobbies.models.closure import Closure


class GatheringAdmin(ReasonAdmin, ReadOnlyAdmin):
    """Whoever may look at lobbies or close them may do the same to parties."""

    list_display_links = None
    ordering = ["-changed_at"]
    actions = asking_actions = ["close"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return any(request.user.has_perm(f"lobbies.{verb}_lobby") for verb in ("view", "change"))

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("lobbies.delete_lobby")

    @admin.display(description=_("on the site"))
    def look(self, lobby: Lobby | Party) -> str:
        return format_html(
            '<a class="button" href="{}">{}</a>', lobby.get_absolute_url(), _("Visit")
        )

    @admin.action(description=_("Close"), permissions=["close"])
    def close(self, request: HttpRequest, lobbies: QuerySet[Any]) -> HttpResponse | None:
        def act(lobby: Lobby | Party, reason: str) -> str:
            closures.close(lobby, reason)
            return gettext("Lobby %(code)s is closed.") % {"code": lobby.code}

        effect = _("A running match plays on. You can reopen a lobby under “Closed lobbies”.")
        return act_with_reason(self, request, list(lobbies), act, verb=_("Close"), effect=effect)


@admin.register(Lobby)
class LobbyAdmin(GatheringAdmin):
    list_display = ["code", "game", "host", "players", "private", "changed_at", "look"]
    list_filter = ["game", "private"]
    search_fields = ["code", "seats__player__username", "seats__player__nickname"]
    fields = ["code", "game", "host", "private"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lobby]:
        return Lobby.objects.with_details().order_by(*self.ordering)

    @admin.display(description=_("players"))
    def players(self, lobby: Lobby) -> str:
        return ", ".join(
            seat.player.name if seat.player else gettext("a bot") for seat in lobby.seats.all()
        )


@admin.register(Party)
class PartyAdmin(GatheringAdmin):
    list_display = ["code", "game", "host", "round", "changed_at", "look"]
    list_select_related = ["host"]
    search_fields = [
        "code",
        "members__name",
        "members__player__username",
        "host__username",
        "host__nickname",
    ]
    fields = ["code", "game", "host"]


@admin.register(Closure)
class ClosureAdmin(ReadOnlyAdmin):
    list_display = ["code", "reason", "closed_at"]
    list_display_links = None
    fields = ["code", "reason", "closed_at"]
    actions = ["reopen"]

    def has_view_permission(self, request: HttpRequest, obj: Closure | None = None) -> bool:
        return request.user.has_perm("lobbies.delete_lobby")

    @admin.action(description=_("Reopen"), permissions=["view"])
    def reopen(self, request: HttpRequest, chosen: QuerySet[Closure]) -> None:
        for closure in chosen:
            try:
                lobby = closures.reopen(closure)
            except ValidationError as error:
                messages.error(request, error.message)
            else:
                done = gettext("Lobby %(code)s is open again.") % {"code": lobby.code}
                self.log_change(request, lobby, done)
                messages.success(request, done)
