"""Maze layouts and tile sets. Each is played through its published versions, which never change."""

from collections import Counter
from typing import Any, ClassVar, Final, Self

import msgspec
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.kind_types import Kind
from games.models.player import Player
from games.rules.magic_maze import tiles
from games.rules.maze.layout import Layout, distances

SITES_OWN: Final = models.Q(by_player=False)


class Design(models.Model):
    column: ClassVar[str]  # of whatever points at either kind

    slug = models.SlugField(_("slug"), unique=True)
    title = models.CharField(_("title"), max_length=80)
    draft = models.TextField(blank=True, editable=False)  # JSON; blank when all is published
    # Counts every change, so that an editor can tell whether somebody else has made one.
    revision = models.PositiveIntegerField(default=0, editable=False)
    edited_at = models.DateTimeField(_("last changed"), default=timezone.now, editable=False)
    edited_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    by_player = models.BooleanField(_("made in the workshop"), default=False, editable=False)
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, editable=False, related_name="+")
    owner_id: int | None
    # What it is a remix of.
    source = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="+")
    is_barred = models.BooleanField(default=False, editable=False)  # withdrawn by a moderator

    class Meta:
        abstract = True
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse(f"workshop-{self.column}", args=[self.slug])

    @property
    def editor_url(self) -> str:
        return reverse(f"workshop-{self.column}-change", args=[self.pk])

    @property
    def is_link_only(self) -> bool:
        """A player's that no moderator has let into the gallery."""
        exhibit = getattr(self, "exhibit", None) if self.by_player else None
        return self.by_player and not (exhibit and exhibit.listed_at)

    @property
    def maker_name(self) -> str:
        if not self.by_player:
            return ""
        return self.owner.name if self.owner else str(_("Former player"))

    @property
    def versions_compared(self) -> int | None:
        """For playing the same. It is done under a lock, so a player gets only the latest."""
        return 1 if self.by_player else None

    def save_change(self, *fields: str, by: Player | None = None) -> None:
        """Saves only these fields, so that publishing an upgrade cannot undo a draft."""
        self.revision = models.F("revision") + 1
        self.edited_at, self.edited_by = timezone.now(), by
        self.save(update_fields=[*fields, "revision", "edited_at", "edited_by"])
        self.refresh_from_db(fields=["revision"])


class Version(models.Model):
    column: ClassVar[str]

    number = models.PositiveIntegerField(_("version"))
    content = models.TextField()  # JSON
    built_in = models.BooleanField(default=False)  # came with the site, not from an admin
    published_at = models.DateTimeField(auto_now_add=True)
    # The first version that plays just as this one does, if that is an earlier one.
    same_as = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    same_as_id: int | None

    class Meta:
        abstract = True

    @property
    def board_id(self) -> int:
        """Versions that play the same share their leaderboards."""
        return self.same_as_id or self.pk


class MazeLayout(Design):
    column = "layout"

    current = models.ForeignKey(
        "LayoutVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta(Design.Meta):
        abstract = False
        permissions = [("change_built_ins", "Can change the built-in layout and tile sets")]
        indexes = [models.Index(fields=["title"], condition=SITES_OWN, name="own_layouts")]

    @transaction.atomic
    def publish(self, layout: Layout, *, built_in: bool = False) -> "LayoutVersion":
        """Does not check that the layout can be played."""
        self.current = self.versions.create(
            number=self.versions.count() + 1,
            content=msgspec.json.encode(layout).decode(),
            same_as=self.version_like(layout),
            built_in=built_in,
        )
        self.save_change("current", "title")
        return self.current

    def version_like(self, layout: Layout) -> "LayoutVersion | None":
        """The first version that plays the same. Squares that nobody can reach do not matter."""

        def play(each: Layout) -> object:
            return each.step_limit, each.start, distances(each)

        firsts = self.versions.filter(same_as=None).order_by("-number")[: self.versions_compared]
        return next((each for each in firsts if play(each.value) == play(layout)), None)


class LayoutVersionQuerySet(models.QuerySet["LayoutVersion"]):
    def published(self) -> Self:
        """Each layout's current version."""
        return self.filter(design__current=models.F("pk")).select_related("design")


class LayoutVersion(Version):
    column = "layout"

    design = models.ForeignKey(MazeLayout, models.PROTECT, related_name="versions")

    objects = LayoutVersionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("design", "number", name="one_layout_version")]

    def __str__(self) -> str:
        return f"{self.design} v{self.number}"

    @cached_property
    def value(self) -> Layout:
        return msgspec.json.decode(self.content, type=Layout)


class TileSet(Design):
    column = "tile_set"

    ruleset = models.CharField(
        _("ruleset"),
        max_length=10,
        choices=[("classic", _("Classic")), ("mall", _("Mall")), ("tabletop", _("Tabletop"))],
    )
    current = models.ForeignKey(
        "TileSetVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta(Design.Meta):
        abstract = False
        indexes = [models.Index(fields=["title"], condition=SITES_OWN, name="own_tile_sets")]

    @transaction.atomic
    def publish(self, tile_set: tiles.TileSet, *, built_in: bool = False) -> "TileSetVersion":
        """Does not check that the tile set can be played."""
        self.title, self.ruleset = tile_set.title, tile_set.ruleset
        self.current = self.versions.create(
            number=self.versions.count() + 1,
            content=msgspec.json.encode(tile_set).decode(),
            same_as=self.version_like(tile_set),
            built_in=built_in,
        )
        self.save_change("current", "title", "ruleset")
        return self.current

    def version_like(self, tile_set: tiles.TileSet) -> "TileSetVersion | None":
        """The first version that plays the same. Names and the order of things do not matter."""

        def play(each: tiles.TileSet) -> object:
            return each.ruleset, Counter(
                (
                    t.start,
                    t.colour,
                    t.level,
                    "".join(t.plan).replace("+", " "),
                    frozenset(t.features),
                )
                for t in each.tiles
            )

        firsts = self.versions.filter(same_as=None).order_by("-number")[: self.versions_compared]
        return next((each for each in firsts if play(each.value) == play(tile_set)), None)


class TileSetVersion(Version):
    column = "tile_set"

    design = models.ForeignKey(TileSet, models.PROTECT, related_name="versions")

    class Meta:
        constraints = [models.UniqueConstraint("design", "number", name="one_tile_set_version")]

    def __str__(self) -> str:
        return f"{self.design} v{self.number}"

    @cached_property
    def value(self) -> tiles.TileSet:
        return msgspec.json.decode(self.content, type=tiles.TileSet)


DesignVersion = LayoutVersion | TileSetVersion


class Revision(models.Model):
    """A design's working copy as one change left it. None is ever changed."""

    number = models.PositiveIntegerField()  # the design's `revision` after that change
    content = models.TextField()  # JSON
    saved_at = models.DateTimeField(default=timezone.now)
    saved_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    author = models.TextField(blank=True)  # the name, which outlasts the account
    published_as = models.PositiveIntegerField(null=True)  # a version's number

    class Meta:
        abstract = True
        default_permissions = ()
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("design", "number", name="one_%(class)s")]

    def __str__(self) -> str:
        return f"Revision {self.number}"


class LayoutRevision(Revision):
    design = models.ForeignKey(MazeLayout, models.CASCADE, related_name="revisions")


class TileSetRevision(Revision):
    design = models.ForeignKey(TileSet, models.CASCADE, related_name="revisions")


def designs_for(kind: Kind) -> models.QuerySet[Any]:
    """The published layouts or tile sets that a kind can be played on."""
    if kind.design is None:
        return MazeLayout.objects.none()
    designs: dict[str, models.QuerySet[Any]] = {
        "layout": MazeLayout.objects.all(),
        "tile_set": TileSet.objects.filter(ruleset=kind.design.ruleset or ""),
    }
    return designs[kind.design.column].exclude(current=None)


def menu_for(kind: Kind, picked: Design | None = None) -> models.QuerySet[Any]:
    """The site's own, so that menus stay short. A player's design is picked by its link."""
    designs = designs_for(kind)
    if not (picked and picked.by_player):
        return designs.filter(SITES_OWN)
    return designs.filter(pk__in=[picked.pk, *menu_for(kind).values_list("pk", flat=True)])


def lobby_options(design: MazeLayout | TileSet) -> dict[str, Any]:
    """The settings of a lobby that plays on it."""
    game = design.ruleset if isinstance(design, TileSet) else kinds.RACE.name
    return {"game": game, design.column: design}


def built_in_design(kind: Kind) -> Any:
    """The layout or tile set that a kind is played on by default, if it has one."""
    return kind.design and designs_for(kind).filter(slug=kind.design.built_in).first()
