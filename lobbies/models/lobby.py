"""Lobbies, their seats and their matches."""

from typing import Final, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.accounts.names import MAX_NAME_LENGTH
from games.models import Match, MazeLayout, Player, TileSet
from games.models.match import DIFFICULTY_CHOICES, PACE_CHOICES
from games.rules.magic_maze import options as variations
from games.rules.magic_maze.ruleset import CLOCK_MS, Ruleset
from games.traits import Kind
from lobbies import codes, places

STANDARD_CLOCK_S: Final = CLOCK_MS // 1000


class LobbyQuerySet(models.QuerySet["Lobby"]):
    def with_code(self, typed: str) -> Self:
        return self.filter(code=codes.read_code(typed))

    def tables(self) -> Self:
        """Without the lobbies of parties."""
        return self.filter(party=None)

    def expecting(self, player: Player) -> Self:
        """Those in which the player sits, or waits for a seat."""
        seats = LobbySeat.objects.filter(player=player).values("lobby")
        wishes = Lobby.waiting.through.objects.filter(player=player).values("lobby")
        return self.filter(models.Q(pk__in=seats) | models.Q(pk__in=wishes))

    def with_details(self) -> Self:
        seats = models.Prefetch("seats", LobbySeat.objects.select_related("player"))
        related = self.select_related("host", "tile_set", "layout", "match", "party")
        return related.defer("match__setup").prefetch_related(seats)


class Lobby(models.Model):
    """Changed only through `lobbies.actions`, which locks the row."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    private = models.BooleanField(_("private"), default=False)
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
    # The running match, or else the last one.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    barred = models.ManyToManyField(Player, related_name="+", blank=True)
    waiting = models.ManyToManyField(Player, related_name="+", blank=True)  # for a free seat
    changed_at = models.DateTimeField(auto_now=True, db_index=True)

    objects = LobbyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("lobbies")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("lobby", args=[self.code])

    @property
    def place(self) -> str:
        return places.lobby(self.pk)

    @property
    def kind(self) -> Kind:
        return kinds.named(self.game)

    @property
    def rules(self) -> Ruleset | None:
        return self.kind.ruleset(self.level)

    @property
    def design(self) -> MazeLayout | TileSet | None:
        return self.layout or self.tile_set

    @property
    def min_players(self) -> int:
        return self._seat_counts[0]

    @property
    def max_players(self) -> int:
        return self._seat_counts[-1]

    @property
    def _seat_counts(self) -> range:
        if self.rules and self.variations:
            return variations.seats(self.rules, self.variations)
        return self.kind.seats_at(self.level)

    @property
    def people(self) -> list[Player]:
        return [seat.player for seat in self.seats.all() if seat.player]

    @property
    def has_room(self) -> bool:
        return len(self.people) < self.max_players

    @property
    def has_custom_clock(self) -> bool:
        return bool(self.kind.lobby and self.kind.lobby.has_custom_clock)

    @property
    def running_match(self) -> Match | None:
        return self.match if self.match and not self.match.is_over else None

    @property
    def all_places(self) -> list[str]:
        """Being in the lobby's match counts as being in the lobby."""
        return [self.place, *([places.match(self.match_id)] if self.match_id else [])]


class LobbySeat(models.Model):
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # None: a bot
    ready = models.BooleanField(default=False)
    # In a party: what its screen calls the player, and where they last sat or were put.
    # There `ready` marks a program, which has no socket between rounds.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    table = models.PositiveSmallIntegerField(null=True)
    taken_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("lobby", "player", name="one_lobby_seat_each")]

    def __str__(self) -> str:
        return f"{self.lobby}: {self.player or 'bot'}"


class Round(models.Model):
    """Leads from any of a lobby's matches back to the lobby."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="rounds")
    # In a party, where a round has a match for each table.
    number = models.PositiveIntegerField(default=0)
    table = models.PositiveSmallIntegerField(default=1)
    is_practice = models.BooleanField(default=False)
    result = models.JSONField(null=True)  # its last `Progress`, kept by whoever first asks

    def __str__(self) -> str:
        return f"{self.lobby}: {self.match_id}"


class Departure(models.Model):
    """A player left a match for good."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="departures")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    is_walkout = models.BooleanField(default=False)  # on strangers, in the middle of their game
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("player", "match", name="left_once")]

    def __str__(self) -> str:
        return f"{self.player_id} left {self.match_id}"
