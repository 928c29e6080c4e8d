"""Looking at lobbies and closing them, and what becomes of a banned or renamed player's seats."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.designs import design_availability
from games.admin.moderating import act_with_reason
from games.admin.players import player_moderated
from games.models import Player
from lobbies import actions, closures, notices
from lobbies.models import Lobby
from lobbies.models.closure import Closure


@admin.register(Lobby)
class LobbyAdmin(admin.ModelAdmin[Lobby]):
    list_display = ["code", "game", "host", "players", "private", "changed_at", "look"]
    list_display_links = None
    list_filter = ["game", "private"]
    search_fields = ["code", "seats__player__username"]
    ordering = ["-changed_at"]
    fields = ["code", "game", "host", "private"]
    actions = ["close"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lobby]:
        return Lobby.objects.with_details().order_by(*self.ordering)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Lobby | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Lobby | None = None) -> bool:
        return False  # closing also tells those who are in it

    def has_close_permission(self, request: HttpRequest) -> bool:
        return super().has_delete_permission(request)

    @admin.display(description=_("players"))
    def players(self, lobby: Lobby) -> str:
        return ", ".join(str(seat.player or _("a bot")) for seat in lobby.seats.all())

    @admin.display(description=_("on the site"))
    def look(self, lobby: Lobby) -> str:
        return format_html(
            '<a class="button" href="{}">{}</a>', lobby.get_absolute_url(), _("Visit")
        )

    @admin.action(description=_("Close"), permissions=["close"])
    def close(self, request: HttpRequest, lobbies: QuerySet[Lobby]) -> HttpResponse | None:
        def act(lobby: Lobby, reason: str) -> str:
            closures.close(lobby, reason)
            return gettext("Lobby %(code)s is closed.") % {"code": lobby.code}

        effect = _("A running match plays on. You can reopen a lobby under “Closed lobbies”.")
        return act_with_reason(self, request, list(lobbies), act, verb=_("Close"), effect=effect)


@admin.register(Closure)
class ClosureAdmin(admin.ModelAdmin[Any]):
    list_display = ["code", "reason", "closed_at"]
    list_display_links = None
    fields = ["code", "reason", "closed_at"]
    actions = ["reopen"]

    def has_view_permission(self, request: HttpRequest, obj: Closure | None = None) -> bool:
        return request.user.has_perm("lobbies.delete_lobby")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Closure | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Closure | None = None) -> bool:
        return False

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


@receiver(design_availability)
def _hosts_who_picked(design: Any, column: str, **_signal: Any) -> list[Player]:
    lobbies = list(Lobby.objects.filter(**{column: design}).select_related("host"))
    for lobby in lobbies:
        notices.lobby_changed(lobby)
    return [lobby.host for lobby in lobbies if lobby.host]


@receiver(player_moderated)
def _update_lobbies(player: Player, **_signal: Any) -> None:
    if not player.is_active:
        actions.evict(player)
    for lobby in Lobby.objects.filter(seats__player=player):
        notices.lobby_changed(lobby)
