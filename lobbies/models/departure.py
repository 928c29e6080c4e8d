"""Who has left a match."""

from django.db import models
from django.utils import timezone

from games.models import Match, Player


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
