"""Who follows, blocks and reports whom. All of it goes with either player's account."""

from django.db import models
from django.utils import timezone

from games.models.player import Player


class Tie(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        default_permissions = ()
        constraints = [models.UniqueConstraint("player", "other", name="one_%(class)s_a_pair")]

    def __str__(self) -> str:
        return f"{self.player_id} to {self.other_id}"


class Follow(Tie):
    pass


class Block(Tie):
    pass
