"""Who is connected where."""

from typing import Any, Self

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Player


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
    """A worker vouches that a player has, or had, a socket at a topic."""

    topic = models.CharField(max_length=32)
    # Not enforced: a worker may note that a player left just after they were deleted.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="+", db_index=False)
    left_at = models.DateTimeField(null=True)

    objects = PresenceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["topic", "player", "worker"], name="a_presence")
        ]
        indexes = [
            models.Index(fields=["player"], condition=models.Q(left_at=None), name="still_here")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.topic}"


class SocketCount(models.Model):
    """How many sockets a worker has for a player or an address."""

    holder = models.CharField(max_length=64)
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="+", db_index=False)
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holder", "worker"], name="a_socket_count")]

    def __str__(self) -> str:
        return f"{self.holder}: {self.count}"
