"""What the campaign and the daily maze keep."""

from django.db import models

from games.models.player import Player


class ClearedLevel(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="cleared", db_index=False)
    level = models.PositiveSmallIntegerField()
    best_ms = models.BigIntegerField(null=True)  # the fastest escape on the standard clock

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("player", "level", name="a_level_cleared_once")]

    def __str__(self) -> str:
        return f"{self.player_id}: level {self.level}"


class DailyMaze(models.Model):
    day = models.DateField(primary_key=True)  # in UTC
    setup = models.TextField()  # the engine's Setup as JSON, dealt from a secret random seed

    def __str__(self) -> str:
        return self.day.isoformat()
