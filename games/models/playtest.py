"""The progress of bots on a draft, kept where any worker can read it."""

from django.db import models
from django.utils import timezone

from games.models.player import Player


class PlayTest(models.Model):
    designer = models.ForeignKey(Player, models.CASCADE, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    # Renewed while it runs. One that falls silent was lost with the server that ran it.
    heard_at = models.DateTimeField(default=timezone.now)
    matches = models.PositiveSmallIntegerField()  # how many were asked for
    report = models.TextField(default='{"results":[]}')  # a simulation's Report so far, as JSON
    ended = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Play-test {self.pk}"
