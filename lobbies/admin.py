"""Looking at lobbies and closing them, and what becomes of a banned or renamed player's seats."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.players import player_moderated
from games.models import Player
from lobbies import actions, notices
from lobbies.models import Lobby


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
    def close(self, request: HttpRequest, lobbies: QuerySet[Lobby]) -> None:
        self.log_deletions(request, lobbies)
        for lobby in lobbies:
            actions.close(lobby)
            messages.success(request, _("Lobby %(code)s is closed.") % {"code": lobby.code})


@receiver(player_moderated)
def _update_lobbies(player: Player, **_signal: Any) -> None:
    if not player.is_active:
        actions.evict(player)
    for lobby in Lobby.objects.filter(seats__player=player):
        notices.lobby_changed(lobby)
