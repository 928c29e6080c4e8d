"""A match's log, and the notes that are kept beside it."""

from django.db import models

from games.models.match import Match


class MatchEvent(models.Model):
    """A row of the log. The key is the referee: of two writers at one `seq`, one loses."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    body = models.TextField()  # the very frame that sockets get

    def __str__(self) -> str:
        return f"{self.match_id} #{self.seq}"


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
    """A match that is over, until the subscribers of `games.matches.endings` have heard so."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="unannounced")
    failed = models.BooleanField(default=False)  # a subscriber raised, so it is tried less often

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.match_id
