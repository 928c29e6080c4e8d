"""Lobbies and their seats, who is connected where, and what has been said."""

from typing import Any, Final, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.models import Match, MazeLayout, Player, TileSet
from games.models.match import PACE_CHOICES
from games.rules.magic_maze.ruleset import CLOCK_MS, Ruleset
from games.traits import Kind
from lobbies import codes, places

STANDARD_CLOCK_S: Final = CLOCK_MS // 1000
MAX_CHAT_LENGTH: Final = 300


class LobbyQuerySet(models.QuerySet["Lobby"]):
    def with_code(self, typed: str) -> Self:
        return self.filter(code=codes.read_code(typed))

    def with_details(self) -> Self:
        seats = models.Prefetch("seats", LobbySeat.objects.select_related("player"))
        related = self.select_related("host", "tile_set", "layout", "match")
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
    # The running match, or else the last one.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    barred = models.ManyToManyField(Player, related_name="+", blank=True)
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
        return self.kind.seats_at(self.level)[0]

    @property
    def max_players(self) -> int:
        return self.kind.seats_at(self.level)[-1]

    @property
    def has_custom_clock(self) -> bool:
        return bool(self.private and self.kind.lobby and self.kind.lobby.has_custom_clock)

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

    def __str__(self) -> str:
        return f"{self.lobby}: {self.match_id}"


class Worker(models.Model):
    """A server process's lease. Once it runs out, nothing that the worker vouched for counts."""

    id = models.CharField(primary_key=True, max_length=32)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.id


class PresenceQuerySet(models.QuerySet["Presence"]):
    def current(self) -> Self:
        return self.filter(left_at=None, worker__until__gt=timezone.now())

    def with_until(self) -> Any:
        """Adds when the player was last seen, which is in the future while they are here."""
        return self.annotate(until=Coalesce("left_at", "worker__until"))


class Presence(models.Model):
    """A worker vouches that a player has, or had, a socket at a place."""

    place = models.CharField(max_length=32)
    # Not enforced: a worker may note that a player left just after they were deleted.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="+", db_index=False)
    left_at = models.DateTimeField(null=True)

    objects = PresenceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "player", "worker"], name="a_presence")
        ]
        indexes = [
            models.Index(fields=["player"], condition=models.Q(left_at=None), name="still_here")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.place}"


class SocketCount(models.Model):
    """How many sockets a worker has for a player or an address."""

    holder = models.CharField(max_length=64)
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="+", db_index=False)
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holder", "worker"], name="a_socket_count")]

    def __str__(self) -> str:
        return f"{self.holder}: {self.count}"


class Mute(models.Model):
    listener = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("listener", "speaker", name="one_mute_a_pair")]

    def __str__(self) -> str:
        return f"{self.listener_id} muted {self.speaker_id}"


class ChatLine(models.Model):
    """Kept for a day, so that a reload loses nothing. Never part of a match's public log."""

    place = models.CharField(max_length=32)
    author = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_CHAT_LENGTH)
    command_id = models.TextField()  # as JSON, since PostgreSQL cannot store every character
    # Written by a spectator while this match was on, so not for its players until it ends.
    kept_from = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    written_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["place", "author", "command_id", "text"], name="a_line_said_once"
            )
        ]

    def __str__(self) -> str:
        return self.text
