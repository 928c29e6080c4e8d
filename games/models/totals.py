"""Totals, kept up to date as matches end."""

from datetime import date, timedelta

from django.db import models
from django.utils import timezone

from games import kinds
from games.models.player import Player


class Totals(models.Model):
    game = models.CharField(max_length=10, choices=kinds.choices)
    played = models.PositiveBigIntegerField(default=0)
    won = models.PositiveBigIntegerField(default=0)
    abandoned = models.PositiveBigIntegerField(default=0)
    steps = models.PositiveBigIntegerField(default=0)
    time_ms = models.PositiveBigIntegerField(default=0)  # in play; abandoned matches add none

    class Meta:
        abstract = True

    @property
    def lost(self) -> int:
        return self.played - self.won - self.abandoned

    @property
    def win_rate(self) -> float:
        return self.won / self.played if self.played else 0.0

    def count(self, *, won: bool, abandoned: bool, steps: int, time_ms: int) -> None:
        self.played += 1
        self.won += won
        self.abandoned += abandoned
        self.steps += steps
        self.time_ms += 0 if abandoned else time_ms


class SiteTotals(Totals):
    """Everybody's matches of one game."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game"], name="site_totals_by_game")]

    def __str__(self) -> str:
        return self.game


class PlayerTotals(Totals):
    """One player's matches of one game. A streak is of wins, or for the daily maze of days."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="totals", db_index=False)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    solved_day = models.DateField(null=True)  # the last daily maze that was solved

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game"], name="player_totals_by_game")
        ]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.game}"

    @property
    def current_streak(self) -> int:
        yesterday = timezone.now().date() - timedelta(days=1)
        return 0 if self.solved_day and self.solved_day < yesterday else self.streak

    def extend_streak(self, *, won: bool, day: date | None) -> None:
        if day is None:
            self.streak = self.streak + 1 if won else 0
        elif won and (self.solved_day is None or day > self.solved_day):
            self.streak = self.streak + 1 if self.solved_day == day - timedelta(days=1) else 1
            self.solved_day = day
        self.best_streak = max(self.best_streak, self.streak)


class DayTotals(models.Model):
    """The matches that ended on one day in UTC. A blank game stands for all of them."""

    pk = models.CompositePrimaryKey("game", "day")
    game = models.CharField(max_length=10, blank=True)
    day = models.DateField()
    matches = models.PositiveIntegerField(default=0)
    players = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.day} {self.game}"


class CountedPlayer(models.Model):
    """Who is among a recent day's `players` already."""

    pk = models.CompositePrimaryKey("day", "game", "player_id")
    day = models.DateField()
    game = models.CharField(max_length=10, blank=True)
    player_id = models.BigIntegerField()  # no foreign key: the row is gone in a few days

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player_id} on {self.day}"
