"""Who sits where in a match, and under what name."""

from typing import Final, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import kinds
from games.bots.names import bot_name
from games.models.match import STATUS_CHOICES, Match, Unranked
from games.models.player import Player
from games.rules.engine import Status
from games.traits import Kind

BOARD_KEY_LENGTH: Final = 80
ENTRANT_LENGTH: Final = 160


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
    """A place in a match and, once the match is over, how it went for whoever sat there."""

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
            models.Index(
                fields=["game", "score"], condition=models.Q(score__isnull=False), name="top_scores"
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
        return seat_name(self.index, self.is_bot, self.player.name if self.player else None)

    @property
    def players(self) -> list[str]:
        """The names in its match, by seat."""
        return [seat.name for seat in self.match.seats.all()]

    @property
    def others(self) -> list[str]:
        return [name for index, name in enumerate(self.players) if index != self.index]

    @property
    def is_win(self) -> bool:
        return is_win(self.status, self.place)


def is_win(status: str, place: int | None) -> bool:
    """In a race, reaching the goal is not enough."""
    return status == Status.WON and place in (None, 1)


def seat_name(index: int, is_bot: bool, username: str | None) -> str:
    # Both stand-in names hold a space, which no player's name can.
    return bot_name(index) if is_bot else username or str(_("Former player"))
