"""A class or a team behind one code, its members, and the tables of its rounds."""

from typing import Final, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.names import MAX_NAME_LENGTH
from games.models import Match, Player
from lobbies.models import topics
from lobbies.models.gathering import Asker, Gathering, GatheringQuerySet

MAX_PEOPLE: Final = 200
MAX_TITLE_LENGTH: Final = 60


class PartyQuerySet(GatheringQuerySet["Party"]):
    def with_member(self, player: Player) -> Self:
        return self.filter(pk__in=Member.objects.current().filter(player=player).values("party"))

    def hosted_by(self, player: Player) -> Self:
        helps_at = Party.cohosts.through.objects.filter(player=player).values("party")
        return self.filter(models.Q(host=player) | models.Q(pk__in=helps_at))


class Party(Gathering):
    """Its hosts do not play. It meets on days, which add up to a season."""

    name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    cohosts = models.ManyToManyField(Player, related_name="+", blank=True)
    season = models.PositiveIntegerField(default=1)
    day = models.PositiveIntegerField(default=1)  # of the season
    round = models.PositiveIntegerField(default=0)  # the latest one's number, over all seasons
    is_locked = models.BooleanField(default=False)
    has_chat = models.BooleanField(default=True)
    generates_names = models.BooleanField(default=False)
    is_arranged = models.BooleanField(default=False)  # by hand, so nobody is moved to even it out
    is_paused = models.BooleanField(default=False)
    shows_podium = models.BooleanField(default=False)
    shows_season = models.BooleanField(default=False)
    shown_replay = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")

    objects = PartyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "parties"

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.code])

    @property
    def topic(self) -> str:
        return topics.party(self.pk)

    def names(self) -> dict[int, str]:
        return {member.player_id: member.shown_name for member in self.members.current()}

    @property
    def title(self) -> str:
        return self.name or _("Party %(code)s") % {"code": self.code}

    def is_hosted_by(self, asker: Asker) -> bool:
        if super().is_hosted_by(asker) or asker == self.remote_key:
            return True
        return isinstance(asker, Player) and not asker.is_guest and self.cohosts.contains(asker)

    def show_latest_round(self) -> None:
        self.shows_podium, self.shows_season, self.shown_replay = False, False, None

    @property
    def remote_key(self) -> str:
        """Whoever has it steers the party, as a host's phone does."""
        return salted_hmac("party remote", f"{self.pk} {self.code}").hexdigest()[:20]

    @property
    def latest(self) -> models.QuerySet["PartyTable"]:
        return self.tables.filter(round=self.round)

    @property
    def today(self) -> models.QuerySet["PartyTable"]:
        return self.tables.filter(season=self.season, day=self.day)

    @property
    def running(self) -> models.QuerySet[Match]:
        return Match.objects.running().filter(pk__in=self.latest.values("match"))


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> Self:
        return self.filter(left_at=None)


class Member(models.Model):
    """A person in a party, whose results these are. The row outlasts leaving and removal.

    `player` is only who they are signed in as now: a login or another browser changes it.
    """

    party = models.ForeignKey(Party, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    alias = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # masks `name`, if made up
    is_hidden = models.BooleanField(default=False)  # from the screen and the results
    # Says that they are this person, in another browser, and waits for the host to agree.
    claimant = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True)  # where they last sat, or were put
    is_program = models.BooleanField(default=False)  # it has no socket between rounds
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint("party", "player", name="a_member_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        """For everybody but the host."""
        return self.alias or self.name


class PartyTable(models.Model):
    """One table's match in one round."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    party = models.ForeignKey(Party, models.CASCADE, related_name="tables")
    season = models.PositiveIntegerField(default=1)
    day = models.PositiveIntegerField(default=1)
    round = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()
    is_practice = models.BooleanField(default=False)
    lineup = models.JSONField(default=list)  # a member's id for each seat, or None for a bot
    result = models.JSONField(null=True)  # its last `Progress`, kept by whoever first asks

    class Meta:
        default_permissions = ()
        ordering = ["round", "number"]

    def __str__(self) -> str:
        return f"{self.party}: round {self.round}, table {self.number}"
