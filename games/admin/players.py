"""Moderating players: search, ban, rename, and making tile designers."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.designs.built_ins import designers
from games.models import Player

# Sent with `player` after a ban or a new name, for the lobbies that they sit in.
player_moderated = Signal()


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "standing", "is_guest", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_guest", "is_staff", "groups"]
    search_fields = ["username", "email"]
    ordering = ["-pk"]
    show_full_result_count = False
    readonly_fields = ["standing", "matches", "date_joined", "last_login"]
    actions = ["ban", "lift_ban", "make_designer"]

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        fieldsets = [(None, {"fields": ["username", "email", "is_active", *self.readonly_fields]})]
        if self.has_appoint_permission(request):
            powers = ["password", "is_staff", "is_superuser", "groups", "user_permissions"]
            return [*fieldsets, (_("Access"), {"fields": powers})]
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # Whoever can set an account's address can reset its password.
        hidden = [] if self.has_appoint_permission(request) else ["email"]
        own = ["is_active", "is_staff", "is_superuser"] if obj == request.user else []
        return [*self.readonly_fields, *hidden, *own]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "is_active":
            options |= {"label": _("May play"), "help_text": _("Untick this to ban the player.")}
        return super().formfield_for_dbfield(db_field, request, **options)

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        """Only a superuser hands out powers, or a moderator could give themselves any."""
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        is_protected = obj and (obj.is_staff or obj.is_superuser)
        if is_protected and not self.has_appoint_permission(request):
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False  # a ban can be undone

    def user_change_password(self, request: HttpRequest, *args: Any, **options: Any) -> Any:
        if not self.has_appoint_permission(request):
            raise PermissionDenied
        return super().user_change_password(request, *args, **options)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # A group's permissions are of no use to somebody who cannot enter the admin.
        if "groups" in form.changed_data and form.cleaned_data["groups"]:
            obj.is_staff = True
        super().save_model(request, obj, form, change)
        if change and {"username", "is_active"} & set(form.changed_data):
            _announce(obj)

    @admin.display(description=_("standing"), ordering="is_active")
    def standing(self, player: Player) -> str:
        look, text = ("live", _("May play")) if player.is_active else ("bad", _("Banned"))
        return format_html('<span class="badge {}">{}</span>', look, text)

    @admin.display(description=_("matches"))
    def matches(self, player: Player) -> str:
        url = f"{reverse('admin:games_match_changelist')}?seats__player={player.pk}"
        return format_html('<a href="{}">{}</a>', url, _("See their matches"))

    @admin.action(description=_("Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_active(request, players, False, _("%(name)s is banned."))

    @admin.action(description=_("Lift the ban"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_active(request, players, True, _("%(name)s may play again."))

    def _set_active(
        self, request: HttpRequest, players: QuerySet[Player], active: bool, done: Any
    ) -> None:
        for player in players.exclude(is_active=active):
            if player == request.user or not self.has_change_permission(request, player):
                messages.error(request, _("You cannot do that to %(name)s.") % {"name": player})
                continue
            player.is_active = active
            player.save(update_fields=["is_active"])  # unlike an update, this closes their sockets
            _announce(player)
            self._report(request, player, done)

    @admin.action(description=_("Make tile designer"), permissions=["appoint"])
    def make_designer(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        group = designers()
        for player in players:
            if player.is_guest:
                messages.error(request, _("%(name)s must sign up first.") % {"name": player})
                continue
            player.is_staff = True
            player.save(update_fields=["is_staff"])
            player.groups.add(group)
            self._report(request, player, _("%(name)s is a tile designer."))

    def _report(self, request: HttpRequest, player: Player, done: Any) -> None:
        self.log_change(request, player, done % {"name": player})
        messages.success(request, done % {"name": player})


def _announce(player: Player) -> None:
    # After the commit, so that the player's row and a lobby's are never locked together.
    transaction.on_commit(lambda: player_moderated.send(Player, player=player))
