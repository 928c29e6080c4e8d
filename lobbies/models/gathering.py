"""What a lobby and a party have in common: a code, a host, and the next match's settings."""

from typing import Final, Self, TypeVar

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.kind_types import Kind
from games.models import Match, MazeLayout, Player, TileSet
from games.models.match import DIFFICULTY_CHOICES, PACE_CHOICES
from games.rules.engine import CLOCK_MS
from lobbies.models import codes

STANDARD_CLOCK_S: Final = CLOCK_MS // 1000

GatheringT = TypeVar("GatheringT", bound="Gathering")
# Whoever asks to act as host: a player, a phone by a party's remote key, or None for a stranger.
Asker = Player | str | None


class GatheringQuerySet(models.QuerySet[GatheringT]):
    def with_code(self, typed: str) -> Self:
        return self.filter(code=codes.read_code(typed))


class Gathering(models.Model):
    """Changed only inside `lobbies.tables.lock.locked`."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    barred = models.ManyToManyField(Player, related_name="+", blank=True)
    changed_at = models.DateTimeField(auto_now=True, db_index=True)

    game = models.CharField(_("game"), max_length=10, choices=kinds.lobby_choices)
    level = models.PositiveSmallIntegerField(_("level"), null=True)
    tile_set = models.ForeignKey(TileSet, models.SET_NULL, null=True, related_name="+")
    layout = models.ForeignKey(MazeLayout, models.SET_NULL, null=True, related_name="+")
    clock_seconds = models.PositiveIntegerField(_("clock"), null=True, default=STANDARD_CLOCK_S)
    bot_pace = models.CharField(_("bots"), max_length=10, choices=PACE_CHOICES, default="normal")
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES, default="normal")
    variations = models.JSONField(default=dict, blank=True)  # of the rules, for the kind's deal
    # A finished match whose deal the next one repeats.
    deal = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.code

    @property
    def topic(self) -> str:
        raise NotImplementedError

    def names(self) -> dict[int, str]:
        """What those who are in are called here, by player id."""
        raise NotImplementedError

    def is_hosted_by(self, asker: Asker) -> bool:
        return isinstance(asker, Player) and asker.pk == self.host_id

    @property
    def kind(self) -> Kind:
        return kinds.named(self.game)

    @property
    def brief(self) -> str:
        return self.kind.brief(self.level)

    @property
    def design(self) -> MazeLayout | TileSet | None:
        return self.layout or self.tile_set

    @property
    def min_players(self) -> int:
        return self.kind.seats_at(self.level, self.variations)[0]

    @property
    def max_players(self) -> int:
        return self.kind.seats_at(self.level, self.variations)[-1]

    @property
    def has_custom_clock(self) -> bool:
        return bool(self.kind.lobby and self.kind.lobby.has_custom_clock)
