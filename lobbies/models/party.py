"""A class or a team behind one code."""

from typing import Final, Self

from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.models import Match
from games.rules.engine import Status
from lobbies import codes
from lobbies.models.lobby import Lobby, Round

MAX_PEOPLE: Final = 200


class PartyQuerySet(models.QuerySet["Party"]):
    def with_code(self, typed: str) -> Self:
        return self.filter(lobby__code=codes.read_code(typed)).select_related("lobby")


class Party(models.Model):
    """Its lobby has the code, the settings, a seat for each person, and a host who has none."""

    lobby = models.OneToOneField(Lobby, models.CASCADE, primary_key=True, related_name="party")
    round = models.PositiveIntegerField(default=0)  # the latest one's number
    is_locked = models.BooleanField(default=False)
    has_chat = models.BooleanField(default=True)
    generates_names = models.BooleanField(default=False)
    is_arranged = models.BooleanField(default=False)  # by hand, so nobody is moved to even it out
    is_paused = models.BooleanField(default=False)
    shows_podium = models.BooleanField(default=False)
    former_names = models.JSONField(default=dict)  # by player id, for the results of those who left
    shown_replay = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")

    objects = PartyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.code])

    @property
    def code(self) -> str:
        return self.lobby.code

    @property
    def remote_key(self) -> str:
        """Whoever has it steers the party, as a host's phone does."""
        return salted_hmac("party remote", f"{self.pk} {self.code}").hexdigest()[:20]

    @property
    def latest(self) -> models.QuerySet[Round]:
        return Round.objects.filter(lobby=self.pk, number=self.round).order_by("table")

    @property
    def running(self) -> models.QuerySet[Match]:
        return Match.objects.filter(pk__in=self.latest.values("match"), status=Status.PLAYING)
