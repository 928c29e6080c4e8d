"""The queue for quick play, and the matches that come of it."""

from datetime import timedelta
from typing import Final, Self

from django.db import models
from django.utils import timezone

from games import kinds
from games.kind_types import Kind
from games.models import Match, Player

BETWEEN_PAGES: Final = timedelta(seconds=4)


class QuickMatch(models.Model):
    """A match between strangers. It has no lobby and no host."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="quick")
    series = models.CharField(max_length=12, db_index=True)  # its people's first match together
    # When to see again whether everybody has acted. Null once they have.
    check_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.match_id


class QueueTicketQuerySet(models.QuerySet["QueueTicket"]):
    def waiting(self) -> Self:
        """Those whose player is still there."""
        return self.filter(match=None, kept_until__gt=timezone.now())


class QueueTicket(models.Model):
    """A player has one, however many tabs. It stays for a while once seated, to say where."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    game = models.CharField(max_length=10)
    since = models.DateTimeField()  # in the future while a player who walked out sits out a wait
    kept_until = models.DateTimeField()
    hurry = models.BooleanField(default=False)  # "Start now"
    by_token = models.BooleanField(default=False)
    difficulty = models.CharField(max_length=6, default="normal")  # if only bots join them
    rating = models.FloatField(default=0)
    stays_after = models.ForeignKey(QuickMatch, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")

    objects = QueueTicketQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player_id} for {self.game}"

    @property
    def kind(self) -> Kind:
        return kinds.named(self.game)

    @property
    def is_current(self) -> bool:
        """Its player still waits, or did on the page before this one."""
        return self.match_id is None and self.kept_until > timezone.now() - BETWEEN_PAGES
