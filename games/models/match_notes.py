"""The notes that are kept beside a match's log."""

from django.db import models

from games.models.match import Match


class Interruption(models.Model):
    """The site was down or stalled while a match was on. See `games.matches.outages`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="interruptions", db_index=False)
    seq = models.PositiveIntegerField()  # the last event before it

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("match", "seq", name="one_interruption_each")]

    def __str__(self) -> str:
        return f"{self.match_id} after #{self.seq}"


class UnannouncedEnding(models.Model):
    """A match that is over, until `games.matches.endings` has announced it."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="unannounced")
    failed = models.BooleanField(default=False)  # a receiver raised, so it is tried less often

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.match_id
