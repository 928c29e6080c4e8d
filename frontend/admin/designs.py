"""The lists of layouts and tile sets, and the addresses of their other pages."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from frontend.admin.bases import admin_url
from frontend.admin.moderating import act_with_reason
from frontend.designs import editor
from frontend.designs.base import Place
from frontend.designs.pictures import picture_json
from frontend.designs.routes import ROUTES
from frontend.designs.workshop import WORKSHOPS
from games.accounts import notices
from games.accounts.limits import Limit
from games.designs.formats.text import RefusedError
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.designs.workshop import Workshop
from games.models import MazeLayout, Player, TileSet
from lobbies.live import broadcasts
from lobbies.models import Lobby, Party


class AdminPlace(Place):
    frame = "admin/page.html"

    def __init__(self, model_admin: "DesignAdmin", request: HttpRequest) -> None:
        super().__init__(model_admin.workshop, request)
        self.admin = model_admin
        self.routes = f"admin:games_{model_admin.opts.model_name}_"

    @property
    def home(self) -> str:
        return self.url("changelist")

    def player(self) -> Player:
        assert isinstance(self.request.user, Player)
        return self.request.user

    def create(self, drawing: Any, slug: str = "", *, publish: bool = False) -> Any:
        return self.workshop.create(drawing, slug, self.player(), publish=publish)

    def spend(self, limit: Limit) -> None:
        """Staff have no limits."""

    def may(self, permission: str, design: Any = None) -> bool:
        if permission == "add":
            return self.admin.has_add_permission(self.request)
        return bool(getattr(self.admin, f"has_{permission}_permission")(self.request, design))

    def designs(self) -> QuerySet[Any]:
        return self.admin.get_queryset(self.request)

    def context(self) -> dict[str, Any]:
        return self.admin.admin_site.each_context(self.request)

    def log(self, design: Any, message: str, *, is_new: bool = False) -> None:
        log = self.admin.log_addition if is_new else self.admin.log_change
        log(self.request, design, message)


class DesignAdmin(admin.ModelAdmin[Any]):
    workshop: Workshop[Any, Any]
    change_list_template = "admin/design_list.html"
    list_display_links = ["title"]
    list_select_related = ["current"]
    list_per_page = 30
    list_filter = ["by_player"]
    search_fields = ["title", "slug"]
    actions = ["withdraw", "reinstate"]

    def place(self, request: HttpRequest) -> AdminPlace:
        return AdminPlace(self, request)

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                route,
                self.admin_site.admin_view(view.as_view(place_of=self.place)),
                name=f"games_{self.opts.model_name}_{name}",
            )
            for name, (route, view) in ROUTES[self.workshop.column].items()
        ]
        return own + super().get_urls()

    def change_view(self, request: HttpRequest, object_id: str, *_args: Any, **_more: Any) -> Any:
        design = self.get_object(request, object_id)
        return editor.EditorPage.as_view(place_of=self.place)(
            request, pk=design.pk if design else 0
        )

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_built_in = obj is not None and obj.slug in self.workshop.built_in_slugs
        if is_built_in and not request.user.has_perm("games.change_built_ins"):
            return False
        return super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Matches point at versions, so what was ever published can only be withdrawn."""
        return super().has_delete_permission(request) and not (obj and obj.versions.exists())

    @admin.display(description=_("picture"))
    def thumbnail(self, design: Any) -> str:
        picture = picture_json(self.workshop, self.workshop.working_copy(design))
        markup = '<a class="thumbnails" href="{}" aria-label="{}" data-picture="{}"></a>'
        label = gettext("Edit %(title)s") % {"title": design.title}
        return format_html(markup, admin_url(self, "change", design.pk), label, picture)

    @admin.display(description=_("status"))
    def status(self, design: Any) -> str:
        return editor.status_of(design)

    @admin.display(description=_("more"))
    def shortcuts(self, design: Any) -> str:
        links = [(admin_url(self, "export", design.pk), _("Export"))]
        if not design.by_player:
            links.insert(0, (f"{admin_url(self, 'add')}?source={design.pk}", _("Copy")))
        if play_url := editor.play_url(design):
            links.append((play_url, _("Play")))
        return format_html_join(" ", '<a class="button" href="{}">{}</a>', links)

    @admin.action(description=_("Withdraw from lobbies"), permissions=["change"])
    def withdraw(self, request: HttpRequest, designs: QuerySet[Any]) -> HttpResponse | None:
        by = request.user
        assert isinstance(by, Player)

        def act(design: Any, reason: str) -> str:
            withdraw_and_tell(design, by, reason)
            return gettext("“%(title)s” is withdrawn.") % {"title": design}

        effect = _(
            "Nobody can start a match on it until you reinstate it. Its leaderboards stay. "
            "Its designers, and the hosts who have picked it, are told."
        )
        published = list(designs.exclude(current=None))
        return act_with_reason(self, request, published, act, verb=_("Withdraw"), effect=effect)

    @admin.action(description=_("Reinstate in lobbies"), permissions=["change"])
    def reinstate(self, request: HttpRequest, designs: QuerySet[Any]) -> None:
        assert isinstance(request.user, Player)
        for design in designs.filter(current=None):
            try:
                self.workshop.reinstate(design, request.user)
            except RefusedError as error:
                messages.error(request, str(error))
                continue
            text = gettext_noop("“%(title)s” can be played again.")
            _tell_concerned(design, request.user, text)
            self.log_change(request, design, gettext("Reinstated."))
            messages.success(request, gettext(text) % {"title": design})


@admin.register(TileSet)
class TileSetAdmin(DesignAdmin):
    workshop = TILE_SETS
    list_display = ["title", "thumbnail", "slug", "ruleset", "status", "edited_at", "shortcuts"]


@admin.register(MazeLayout)
class LayoutAdmin(DesignAdmin):
    workshop = LAYOUTS
    list_display = ["title", "thumbnail", "slug", "status", "edited_at", "shortcuts"]


def withdraw_and_tell(design: Any, by: Player, reason: str) -> None:
    WORKSHOPS[design.column].withdraw(design, by)
    text = gettext_noop("A moderator withdrew “%(title)s” from play. Reason: %(why)s")
    _tell_concerned(design, by, text, reason)


def _tell_concerned(design: Any, by: Player, text: str, why: str = "") -> None:
    picked = {design.column: design}
    for lobby in Lobby.objects.filter(**picked):
        broadcasts.lobby_changed(lobby)
    concerned = Player.objects.filter(
        Q(pk=design.owner_id)
        | Q(pk__in=design.revisions.values("saved_by"))
        | Q(pk__in=Lobby.objects.filter(**picked).values("host"))
        | Q(pk__in=Party.objects.filter(**picked).values("host"))
    )
    for player in concerned.exclude(pk=by.pk):
        notices.tell(player, text, title=design.title, why=why)
