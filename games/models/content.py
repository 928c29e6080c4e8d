"""Maze layouts and tile sets. Each is played through its published versions, which never change."""

from typing import Any

import msgspec
from django.db import models, transaction
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.models.player import Player
from games.rules.magic_maze import tiles
from games.rules.maze.layout import Layout
from games.traits import Kind


class Design(models.Model):
    slug = models.SlugField(_("slug"), unique=True)
    title = models.CharField(_("title"), max_length=80)
    draft = models.TextField(blank=True, editable=False)  # JSON; blank when all is published
    # Counts every change, so that an editor can tell whether somebody else has made one.
    revision = models.PositiveIntegerField(default=0, editable=False)
    edited_at = models.DateTimeField(_("last changed"), default=timezone.now, editable=False)
    edited_by = models.ForeignKey(
        Player, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        abstract = True
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def save_change(self, *fields: str, by: Player | None = None) -> None:
        """Saves only these fields, so that publishing an upgrade cannot undo a draft."""
        self.revision = models.F("revision") + 1
        self.edited_at, self.edited_by = timezone.now(), by
        self.save(update_fields=[*fields, "revision", "edited_at", "edited_by"])
        self.refresh_from_db(fields=["revision"])


class Version(models.Model):
    number = models.PositiveIntegerField(_("version"))
    content = models.TextField()  # JSON
    built_in = models.BooleanField(default=False)  # came with the site, not from an admin
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


class MazeLayout(Design):
    current = models.ForeignKey(
        "LayoutVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    @transaction.atomic
    def publish(self, layout: Layout, *, built_in: bool = False) -> "LayoutVersion":
        """Does not check that the layout can be played."""
        self.current = self.versions.create(
            number=self.versions.count() + 1,
            content=msgspec.json.encode(layout).decode(),
            built_in=built_in,
        )
        self.save_change("current", "title")
        return self.current


class LayoutVersion(Version):
    design = models.ForeignKey(MazeLayout, models.PROTECT, related_name="versions")

    class Meta:
        constraints = [models.UniqueConstraint("design", "number", name="one_layout_version")]

    def __str__(self) -> str:
        return f"{self.design} v{self.number}"

    @cached_property
    def value(self) -> Layout:
        return msgspec.json.decode(self.content, type=Layout)


class TileSet(Design):
    ruleset = models.CharField(
        _("ruleset"),
        max_length=10,
        choices=[("classic", _("Classic")), ("mall", _("Mall")), ("tabletop", _("Tabletop"))],
    )
    current = models.ForeignKey(
        "TileSetVersion", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    @transaction.atomic
    def publish(self, tile_set: tiles.TileSet, *, built_in: bool = False) -> "TileSetVersion":
        """Does not check that the tile set can be played."""
        self.title, self.ruleset = tile_set.title, tile_set.ruleset
        self.current = self.versions.create(
            number=self.versions.count() + 1,
            content=msgspec.json.encode(tile_set).decode(),
            built_in=built_in,
        )
        self.save_change("current", "title", "ruleset")
        return self.current


class TileSetVersion(Version):
    design = models.ForeignKey(TileSet, models.PROTECT, related_name="versions")

    class Meta:
        constraints = [models.UniqueConstraint("design", "number", name="one_tile_set_version")]

    def __str__(self) -> str:
        return f"{self.design} v{self.number}"

    @cached_property
    def value(self) -> tiles.TileSet:
        return msgspec.json.decode(self.content, type=tiles.TileSet)


DesignVersion = LayoutVersion | TileSetVersion


def designs_for(kind: Kind) -> models.QuerySet[Any]:
    """The published layouts or tile sets that a kind can be played on."""
    if kind.design is None:
        return MazeLayout.objects.none()
    designs: dict[str, models.QuerySet[Any]] = {
        "layout": MazeLayout.objects.all(),
        "tile_set": TileSet.objects.filter(ruleset=kind.design.ruleset or ""),
    }
    return designs[kind.design.column].exclude(current=None)


def built_in_design(kind: Kind) -> Any:
    """The layout or tile set that a kind is played on by default, if it has one."""
    return kind.design and designs_for(kind).filter(slug=kind.design.built_in).first()
