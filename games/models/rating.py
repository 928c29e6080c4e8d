"""Race ratings. A rating is the starting one plus its changes that are not void."""

from typing import Final, Self

from django.db import models

from games.models.match import Match
from games.models.player import Player

START_MU: Final = 1500.0
START_SIGMA: Final = 400.0
PROVISIONAL_RACES: Final = 10


class RatingQuerySet(models.QuerySet["Rating"]):
    def board(self) -> Self:
        listed = self.filter(is_listed=True).prefetch_related("player")
        return listed.order_by("is_provisional", "-mu", "pk")

    def relist(self) -> None:
        """Works `is_listed` out afresh."""
        may_be = Player.objects.filter(pk=models.OuterRef("pk"), is_guest=False, is_active=True)
        self.update(is_listed=models.Q(models.Exists(may_be), races__gt=0))

    def ahead_of(self, rating: "Rating") -> Self:
        """In the order of `board`."""
        higher = models.Q(mu__gt=rating.mu) | models.Q(mu=rating.mu, pk__lt=rating.pk)
        alike = models.Q(higher, is_provisional=rating.is_provisional)
        return self.filter(alike | models.Q(is_provisional__lt=rating.is_provisional))


class Rating(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    races = models.PositiveIntegerField(default=0)
    is_provisional = models.BooleanField(default=True)
    is_listed = models.BooleanField(default=False)  # so that counting the board reads no player

    objects = RatingQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["is_provisional", "-mu", "player", "is_listed"],
                condition=models.Q(is_listed=True),
                name="listed_ratings",
            )
        ]

    def __str__(self) -> str:
        return f"{self.points}?" if self.is_provisional else str(self.points)

    @property
    def points(self) -> int:
        return round(self.mu)


class RatingChange(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes")
    before = models.FloatField()
    mu = models.FloatField()  # what was added, as to `sigma`
    sigma = models.FloatField()
    is_void = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("player", "match", name="rated_once")]

    def __str__(self) -> str:
        return f"{self.after - round(self.before):+d}".replace("-", "−")

    @property
    def after(self) -> int:
        return round(self.before + self.mu)
