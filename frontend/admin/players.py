"""Moderating players: search, ban, rename, and making tile designers."""

from datetime import timedelta
from typing import Any, Final

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.admin.moderating import ReasonAdmin, ReasonForm, act_with_reason
from frontend.admin.stale import OnlyChangesAdmin
from games.accounts import moderation
from games.designs.built_ins import designers
from games.models import Player
from games.results import reviews
from lobbies import account_changes

AS_IT_IS: Final = 0


class BanForm(ReasonForm):
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        choices=[
            (1, _("An hour")),
            (24, _("A day")),
            (168, _("A week")),
            (720, _("30 days")),
            ("", _("For good")),
        ],
        coerce=int,
        empty_value=None,
        initial=24,
        required=False,
    )

    def __init__(self, *args: Any, players: list[Player], **options: Any) -> None:
        """For players who are all banned already, it opens on their ban as it is."""
        super().__init__(*args, **options)
        if not any(player.is_active for player in players):
            hours: Any = self.fields["hours"]
            label = _ban_in_words(players[0]) if len(players) == 1 else _("As it is")
            hours.choices = [(AS_IT_IS, label), *hours.choices]
            self.initial = {"hours": AS_IT_IS, "reason": players[0].ban_reason}


class RenameForm(ReasonForm):
    name = forms.CharField(label=_("New name"))
    field_order = ["name", "reason"]


class PlayerForm(UserChangeForm[Player]):
    def clean(self) -> dict[str, Any] | None:
        if False in (self.cleaned_data.get("is_staff"), self.cleaned_data.get("is_superuser")):
            moderation.keep_a_superuser(self.instance)
        return super().clean()


@admin.register(Player)
class PlayerAdmin(ReasonAdmin, OnlyChangesAdmin, UserAdmin[Player]):
    form = PlayerForm
    list_display = [
        "username",
        "nickname",
        "standing",
        "is_guest",
        "is_staff",
        "date_joined",
        "last_login",
    ]
    list_filter = ["is_active", "is_guest", "is_staff", "groups"]
    search_fields = ["username", "nickname", "email"]
    ordering = ["-pk"]
    show_full_result_count = False
    readonly_fields = ["standing", "matches", "date_joined", "last_login"]
    actions = ["ban", "lift_ban", "rename", "make_designer"]
    asking_actions = ["ban", "rename"]
    # Django's two-list picker has labels that screen readers do not read.
    filter_horizontal = []
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        names = ["username", "nickname"] if obj.is_guest else ["username", "email"]
        fieldsets = [(None, {"fields": [*names, *self.readonly_fields, "is_trusted"]})]
        if self.has_appoint_permission(request):
            powers = ["password", "is_staff", "is_superuser", "groups", "user_permissions"]
            return [*fieldsets, (_("Access"), {"fields": powers})]
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        names = ["username", "nickname"] if obj else []  # changing one takes a reason
        # Whoever can set an account's address can reset its password.
        hidden = [] if self.has_appoint_permission(request) else ["email"]
        own = ["is_staff", "is_superuser"] if obj == request.user else []
        if not request.user.has_perm("games.change_match"):
            hidden.append("is_trusted")
        return [*self.readonly_fields, *names, *hidden, *own]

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
        if "groups" in form.changed_data and form.cleaned_data.get("groups"):
            obj.is_staff = True
        super().save_model(request, obj, form, change)
        if "is_trusted" in form.changed_data and obj.is_trusted:
            transaction.on_commit(lambda: reviews.trust(obj))  # or the locks could cross

    @admin.display(description=_("standing"), ordering="is_active")
    def standing(self, player: Player) -> str:
        if player.is_active:
            return format_html('<span class="badge live">{}</span>', _("May play"))
        text = _ban_in_words(player)
        return format_html('<span class="badge bad">{}</span> {}', text, player.ban_reason)

    @admin.display(description=_("matches"))
    def matches(self, player: Player) -> str:
        url = f"{reverse('admin:games_match_changelist')}?seats__player={player.pk}"
        return format_html('<a href="{}">{}</a>', url, _("See their matches"))

    @admin.action(description=_("Ban"), permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        def act(player: Player, reason: str, hours: int | None) -> str:
            until = timezone.now() + timedelta(hours=hours) if hours else None
            moderation.ban(player, reason, player.banned_until if hours == AS_IT_IS else until)
            _announce(player)
            return gettext("%(name)s is banned.") % {"name": player.name}

        effect = _("They are logged out and lose their seats. You can lift the ban at any time.")
        targets = self._within_reach(request, players, spared=request.user)
        return act_with_reason(
            self,
            request,
            targets,
            act,
            verb=_("Ban"),
            effect=effect,
            form_class=BanForm,
            players=targets,
        )

    @admin.action(description=_("Lift the ban"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in self._within_reach(request, players.filter(is_active=False)):
            moderation.lift_ban(player)
            self._report(request, player, _("%(name)s may play again."))

    @admin.action(description=_("Rename"), permissions=["change"])
    def rename(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        def act(player: Player, reason: str, name: str) -> str:
            old = player.name
            moderation.rename(player, name, reason)
            _announce(player)
            return gettext("%(old)s is now called %(new)s.") % {"old": old, "new": player.name}

        if players.count() > 1:
            messages.error(request, _("Rename one player at a time."))
            return None
        effect = _("Their page’s History keeps the old name, so you can rename them back.")
        targets = self._within_reach(request, players)
        return act_with_reason(
            self, request, targets, act, verb=_("Rename"), effect=effect, form_class=RenameForm
        )

    def _within_reach(
        self, request: HttpRequest, players: QuerySet[Player], spared: object = None
    ) -> list[Player]:
        reachable = []
        for player in players:
            if player != spared and self.has_change_permission(request, player):
                reachable.append(player)
            else:
                messages.error(request, _("You cannot do that to %(name)s.") % {"name": player})
        return reachable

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


def _ban_in_words(player: Player) -> str:
    if player.banned_until is None:
        return gettext("Banned for good")
    return gettext("Banned until %s") % date_format(player.banned_until, "j M Y, H:i")


def _announce(player: Player) -> None:
    # After the commit, so that the player's row and a lobby's are never locked together.
    transaction.on_commit(lambda: account_changes.follow_moderation(player))
