"""What gathers around a design: its maker's trials, its place in the gallery, and its players."""

import json
from typing import Final, Self

from django.db import models
from django.utils import timezone

from games.models.design import MazeLayout, TileSet
from games.models.match import Match, Seat
from games.models.player import Player

TERM_LENGTH: Final = 12
_IS_LISTED: Final = models.Q(listed_at__isnull=False)


class Trial(models.Model):
    """A try at a drawing before it is published. One with no match is a win by the bots."""

    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="trials")
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="trial")
    fingerprint = models.CharField(max_length=64, db_index=True)
    layout = models.ForeignKey(MazeLayout, models.SET_NULL, null=True, related_name="trials")
    tile_set = models.ForeignKey(TileSet, models.SET_NULL, null=True, related_name="trials")
    drawing = models.TextField(blank=True)  # JSON, kept only for a design's latest trial
    revision = models.PositiveIntegerField(default=0)  # the design's, at the time

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.fingerprint

    @property
    def design(self) -> MazeLayout | TileSet | None:
        return self.layout or self.tile_set

    @property
    def title(self) -> str:
        return str(json.loads(self.drawing)["title"]) if self.drawing else ""


class ExhibitQuerySet(models.QuerySet["Exhibit"]):
    def listed(self) -> Self:
        return self.filter(_IS_LISTED)

    def with_designs(self) -> Self:
        kinds = ("layout", "tile_set")
        related = (f"{kind}__{each}" for kind in kinds for each in ("current", "owner"))
        return self.select_related(*related).defer("layout__draft", "tile_set__draft")


class Exhibit(models.Model):
    """A design that has been published, of either kind. Counting a play locks no design."""

    layout = models.OneToOneField(MazeLayout, models.CASCADE, null=True, related_name="exhibit")
    tile_set = models.OneToOneField(TileSet, models.CASCADE, null=True, related_name="exhibit")
    asked_at = models.DateTimeField(null=True)  # while it waits for a moderator
    listed_at = models.DateTimeField(null=True)  # while it is in the gallery
    plays = models.PositiveBigIntegerField(default=0)
    wins = models.PositiveBigIntegerField(default=0)
    likes = models.PositiveIntegerField(default=0)

    objects = ExhibitQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        permissions = [("moderate_gallery", "Can moderate the gallery")]
        verbose_name_plural = "gallery"
        indexes = [
            models.Index(fields=["listed_at", "id"], condition=_IS_LISTED, name="gallery_new"),
            models.Index(fields=["plays", "id"], condition=_IS_LISTED, name="gallery_popular"),
            models.Index(fields=["likes", "id"], condition=_IS_LISTED, name="gallery_liked"),
            models.Index(
                fields=["asked_at"],
                condition=models.Q(asked_at__isnull=False),
                name="gallery_waiting",
            ),
        ]

    def __str__(self) -> str:
        return self.design.title

    def get_absolute_url(self) -> str:
        return self.design.get_absolute_url()

    @property
    def design(self) -> MazeLayout | TileSet:
        design = self.layout or self.tile_set
        assert design
        return design

    @property
    def win_percent(self) -> int:
        return round(100 * self.wins / self.plays) if self.plays else 0


class SearchTerm(models.Model):
    """How a word in a listed title begins. Equality uses an index on both databases."""

    exhibit = models.ForeignKey(Exhibit, models.CASCADE, related_name="terms")
    text = models.CharField(max_length=TERM_LENGTH)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["text", "exhibit"], name="gallery_search")]

    def __str__(self) -> str:
        return self.text


class Like(models.Model):
    exhibit = models.ForeignKey(Exhibit, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="likes", db_index=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "exhibit"], name="liked_once")]

    def __str__(self) -> str:
        return f"{self.player} likes {self.exhibit}"


class BestTime(models.Model):
    """A player's fastest fair win on a design."""

    exhibit = models.ForeignKey(Exhibit, models.CASCADE, related_name="times", db_index=False)
    version = models.PositiveBigIntegerField()  # its `board_id`
    player = models.ForeignKey(Player, models.CASCADE, related_name="best_times", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    time_ms = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "exhibit", "version"], name="one_best_time")
        ]
        indexes = [models.Index(fields=["exhibit", "version", "time_ms", "seat"], name="fastest")]

    def __str__(self) -> str:
        return f"{self.player}: {self.time_ms} ms"


class DesignReport(models.Model):
    """It is deleted once a moderator has decided."""

    exhibit = models.ForeignKey(Exhibit, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    note = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["reporter", "exhibit"], name="design_reported_once")
        ]

    def __str__(self) -> str:
        return self.note
