"""A match: its stored start, its seats and its log. The other columns exist to be searched."""

import secrets
from datetime import timedelta
from typing import Any, Final, Self

from django.db import models
from django.db.models import Exists
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.bots.names import bot_name
from games.kind_types import Kind
from games.models.design import DesignVersion, LayoutVersion, MazeLayout, TileSet, TileSetVersion
from games.models.player import Player
from games.rules.engine import RULES_VERSION, AnyEngine, Ending, Status
from games.rules.magic_maze.ruleset import Ruleset

ID_ALPHABET: Final = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH: Final = 12
BOARD_KEY_LENGTH: Final = 80
ENTRANT_LENGTH: Final = 160
STATUS_CHOICES: Final = [
    (Status.PLAYING.value, _("Playing")),
    (Status.WON.value, _("Won")),
    (Status.LOST.value, _("Lost")),
    (Status.ABANDONED.value, _("Abandoned")),
]
PACE_CHOICES: Final = [("relaxed", _("Relaxed")), ("normal", _("Normal")), ("fast", _("Fast"))]
DIFFICULTY_CHOICES: Final = [("easy", _("Easy")), ("normal", _("Normal")), ("hard", _("Hard"))]


class Unranked(models.TextChoices):
    """Why a result is kept off the leaderboards."""

    VOID = "void", _("An admin cancelled this result.")
    TRIAL = "trial", _("Tutorials and play-tests are not ranked.")
    WORKSHOP = "workshop", _("A player made this map, so it has best times of its own.")
    TOKEN = "token", _("It was played with an API token.")
    CUSTOM_CLOCK = "custom_clock", _("It was played with a custom clock.")
    CUSTOM_RULES = "custom_rules", _("It was played with custom rules.")
    SEEN = "seen", _("It was played on a map that was already known.")
    SHARED = "shared", _("Everybody at a party plays the same map.")
    PAUSED = "paused", _("The match was paused.")
    ASSISTED = "assisted", _("The game told the player the route to the goal.")
    OUTAGE = "outage", _("The site was interrupted during this match.")
    TOO_FAST = "too_fast", _("It was faster than a person can play.")
    HELD = "held", _("It was so fast that a moderator will look at it first.")
    PRACTICE = "practice", _("This was practice. Only your first try on the day counts.")
    BANNED = "banned", _("A banned player's results are not ranked while the ban lasts.")
    GUEST = "guest", _("A guest's results are ranked once they sign up.")


# A maker can build an easy map, so these wins add to no streak and clear no level.
ON_OWN_MAPS: Final = (Unranked.TRIAL, Unranked.WORKSHOP)


def new_match_id() -> str:
    """Not guessable, since the id is all that it takes to watch a private match."""
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


class MatchQuerySet(models.QuerySet["Match"]):
    def running(self) -> Self:
        return self.filter(status=Status.PLAYING)

    def finished(self) -> Self:
        return self.exclude(status=Status.PLAYING)

    def played_by(self, player: Player) -> Self:
        """Those in which the player still has a game to finish."""
        return self.filter(seats__player=player, seats__status=Status.PLAYING)

    def on_air(self) -> Self:
        """What spectators are offered, the newest first."""
        return self.running().filter(is_public=True).defer("setup").order_by("-created_at")

    def public_results(self) -> Self:
        """The newest first. A daily is a secret on its day, and a player's map may be one."""
        listed = self.filter(is_listed=True).exclude(day__gte=timezone.now().date())
        # Not joins: where most designs are players', PostgreSQL expects few rows and sorts all.
        on_layout, on_tiles = (
            Exists(model.objects.filter(pk=models.OuterRef(model.column), design__by_player=True))
            for model in (LayoutVersion, TileSetVersion)
        )
        return listed.exclude(on_layout | on_tiles).order_by("-ended_at", "-id")

    def with_seats(self) -> Self:
        seats = Seat.objects.select_related("player")
        return self.prefetch_related(models.Prefetch("seats", seats))

    def with_head(self) -> Any:
        """Adds `head`, the log's last `seq`, at a cost that does not grow with the log."""
        last = MatchEvent.objects.filter(match=models.OuterRef("pk")).order_by("-seq").values("seq")
        return self.annotate(head=Coalesce(models.Subquery(last[:1]), 0))

    def with_details(self) -> Self:
        """With its design, its seats and their players."""
        return self.select_related("layout__design", "tile_set__design").with_seats()


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    game = models.CharField(_("game"), max_length=10, choices=kinds.choices)
    level = models.PositiveSmallIntegerField(_("level"), null=True)
    layout = models.ForeignKey(LayoutVersion, models.PROTECT, null=True, related_name="+")
    tile_set = models.ForeignKey(TileSetVersion, models.PROTECT, null=True, related_name="+")
    par = models.PositiveSmallIntegerField(_("par"), null=True)
    setup = models.TextField()  # the engine's Setup as JSON; secret until the match ends
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    bot_pace = models.CharField(max_length=10, choices=PACE_CHOICES, default="normal")
    difficulty = models.CharField(max_length=10, choices=DIFFICULTY_CHOICES, default="normal")
    is_fresh = models.BooleanField(default=False)  # on a layout that was generated for it
    # The run that it repeats. No constraint, so that deleting a match searches no others.
    ghost = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    is_rated = models.BooleanField(default=False)
    is_public = models.BooleanField(default=False)  # offered to spectators while it runs
    is_listed = models.BooleanField(default=False)  # among the public results, once it is over

    # Why no seat is ranked, as its deal or its engine's outcome says.
    unranked = models.CharField(max_length=12, choices=Unranked.choices, blank=True)
    custom_clock = models.BooleanField(default=False)
    with_bots = models.BooleanField(default=False)
    day = models.DateField(null=True)  # which daily maze
    is_practice = models.BooleanField(default=False)  # not the ranked attempt at that daily maze
    is_void = models.BooleanField(_("void"), default=False)  # see `games.results.revisions`
    void_reason = models.CharField(_("reason"), max_length=200, blank=True)

    # A countdown is stored as playing: see `current_status`.
    status = models.CharField(max_length=10, choices=STATUS_CHOICES, default=Status.PLAYING.value)
    ending = models.CharField(
        max_length=16, blank=True, choices=[(e.value, e.value) for e in Ending]
    )
    created_at = models.DateTimeField(default=timezone.now)  # the log's times count from here
    starts_at = models.DateTimeField()  # at the earliest: see `games.rules.countdown`
    ended_at = models.DateTimeField(null=True)
    time_ms = models.BigIntegerField(null=True)
    given_back_ms = models.BigIntegerField(default=0)  # taken off its time, for an outage
    sweep_at = models.DateTimeField(null=True)  # when to see whether it should have ended

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("matches")
        indexes = [
            # With `status`, or SQLite would rather count them by reading all of `all_matches`.
            models.Index(
                fields=["sweep_at", "status"],
                condition=models.Q(status="playing"),
                name="running_matches",
            ),
            models.Index(
                fields=["created_at"],
                condition=models.Q(status="playing", is_public=True),
                name="matches_on_air",
            ),
            models.Index(
                fields=["ghost"], condition=models.Q(ghost__isnull=False), name="challenge_tries"
            ),
            models.Index(
                fields=["ended_at", "id", "day"],
                condition=models.Q(is_listed=True),
                name="public_results",
            ),
            models.Index(
                fields=["game", "ended_at", "id", "day"],
                condition=models.Q(is_listed=True),
                name="public_results_by_game",
            ),
            # The admin's list, with what it filters by.
            models.Index(fields=["created_at", "game", "status", "is_void"], name="all_matches"),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def kind(self) -> Kind:
        return kinds.named(self.game)

    @property
    def engine(self) -> AnyEngine:
        return self.kind.rules(self.rules_version).engine

    @property
    def rules(self) -> Ruleset | None:
        """The Magic Maze ruleset, as it was when the match was dealt."""
        return self.kind.rules(self.rules_version).rulesets.get(self.level)

    @property
    def design(self) -> DesignVersion | None:
        return self.layout or self.tile_set

    @property
    def is_draft(self) -> bool:
        """A try at a drawing that is not published."""
        has_design = self.layout_id or self.tile_set_id or self.is_fresh
        return self.kind.design is not None and not has_design

    @property
    def custom_design(self) -> MazeLayout | TileSet | None:
        """What it is played on, unless that came with the site."""
        version = self.design
        return version.design if version and not version.built_in else None

    @property
    def is_on_a_players_design(self) -> bool:
        return bool(self.custom_design and self.custom_design.by_player)

    @property
    def is_withdrawn(self) -> bool:
        """Its design is, so it cannot be dealt again."""
        return bool(self.custom_design and self.custom_design.current_id is None)

    @property
    def may_be_listed(self) -> bool:
        """Played alone or at a public table: not in a private lobby, at a party or on a draft."""
        return (self.is_public or self.kind.lobby is None) and not self.is_draft

    @property
    def can_be_ghost(self) -> bool:
        can_repeat = self.kind.starts_alone and bool(self.kind.deal_again)
        return self.is_over and can_repeat and not (self.is_draft or self.is_withdrawn)

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def current_status(self) -> Status:
        counting_down = not self.is_over and timezone.now() < self.starts_at
        return Status.COUNTDOWN if counting_down else Status(self.status)

    @property
    def began_after_its_day(self) -> bool:
        """At midnight a daily deal becomes public, also to whoever holds an attempt unopened."""
        if self.day is None or self.ended_at is None:
            return False
        length = timedelta(milliseconds=(self.time_ms or 0) + self.given_back_ms)
        return (self.ended_at - length).date() > self.day

    def roster(self) -> list[dict[str, Any]]:
        """Who sits where, as clients are told."""
        return [{"name": s.name, "bot": s.is_bot, "program": s.by_token} for s in self.seats.all()]


class SeatQuerySet(models.QuerySet["Seat"]):
    def history(self) -> Self:
        """In finished matches that count, the newest first."""
        return self.filter(ended_at__isnull=False).order_by("-ended_at", "-pk")

    def with_lineups(self) -> Self:
        """For `players` and `others`."""
        return self.prefetch_related(
            models.Prefetch("match", Match.objects.only("pk").with_seats())
        )


class Seat(models.Model):
    """One position in a match and, once the match is over, how it went for whoever sat there."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    is_bot = models.BooleanField(default=False)
    by_token = models.BooleanField(default=False)  # a program started the match or sat here

    status = models.CharField(max_length=10, choices=STATUS_CHOICES, default=Status.PLAYING.value)
    time_ms = models.BigIntegerField(null=True)
    steps = models.PositiveIntegerField(default=0)  # steps in a Maze, actions in Magic Maze
    effort_ms = models.PositiveIntegerField(null=True)  # of those steps, if its rules measure it
    place = models.PositiveSmallIntegerField(null=True)
    # Why the engine keeps this one seat off the boards.
    fault = models.CharField(max_length=12, choices=Unranked.choices, blank=True)

    # Copied from the match when it ends, so that a seat is a whole result.
    game = models.CharField(max_length=10, choices=kinds.choices, blank=True)
    level = models.PositiveSmallIntegerField(null=True)
    par = models.PositiveSmallIntegerField(null=True)
    with_bots = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)  # stays null if the match does not count
    # Set by `games.results.verdicts`. A fair win has a board and a score, a guest's too.
    unranked = models.CharField(max_length=12, choices=Unranked.choices, blank=True)
    board = models.CharField(max_length=BOARD_KEY_LENGTH, blank=True)
    score = models.BigIntegerField(null=True)
    entrant = models.CharField(max_length=ENTRANT_LENGTH, blank=True)  # set if it is ranked

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint("match", "index", name="one_player_a_seat")]
        indexes = [
            models.Index(
                fields=["player"], condition=models.Q(status="playing"), name="seats_in_play"
            ),
            models.Index(fields=["player", "ended_at"], name="history"),
            models.Index(
                fields=["player", "game", "board", "score", "entrant"],
                condition=models.Q(score__isnull=False),
                name="fair_wins",
            ),
            # Not under the condition above, or SQLite would search it for one player's wins too.
            models.Index(
                fields=["game", "score", "ended_at"],
                condition=~models.Q(entrant=""),
                name="ranked_scores",
            ),
            models.Index(
                fields=["ended_at"], condition=models.Q(unranked="held"), name="held_runs"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def kind(self) -> Kind:
        """Known once the match is over."""
        return kinds.named(self.game)

    @property
    def name(self) -> str:
        if self.is_bot:
            return bot_name(self.index)
        return self.player.name if self.player else str(_("Former player"))

    @property
    def players(self) -> list[str]:
        """The names in its match, by seat."""
        return [seat.name for seat in self.match.seats.all()]

    @property
    def others(self) -> list["Seat"]:
        return [seat for seat in self.match.seats.all() if seat.index != self.index]

    @property
    def is_win(self) -> bool:
        """In a race, reaching the goal is not enough."""
        return self.status == Status.WON and self.place in (None, 1)


class MatchEvent(models.Model):
    """A row of the log. The key is the referee: of two writers at one `seq`, one loses."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    body = models.TextField()  # the very frame that sockets get

    def __str__(self) -> str:
        return f"{self.match_id} #{self.seq}"
