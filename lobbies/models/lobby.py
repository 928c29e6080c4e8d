"""Lobbies, their seats and their matches."""

from datetime import timedelta
from typing import Final, Self

from django.db import models
from django.db.models.functions import Cast, Concat
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match, Player
from lobbies.models import topics
from lobbies.models.gathering import Gathering, GatheringQuerySet
from lobbies.models.presence import Presence

# Long enough for a host to switch to another app and share the link.
LISTED_WHILE_EMPTY: Final = timedelta(minutes=2)


class LobbyQuerySet(GatheringQuerySet["Lobby"]):
    def expecting(self, player: Player) -> Self:
        """Those in which the player sits, or waits for a seat."""
        seats = LobbySeat.objects.filter(player=player).values("lobby")
        wishes = Lobby.waiting.through.objects.filter(player=player).values("lobby")
        return self.filter(models.Q(pk__in=seats) | models.Q(pk__in=wishes))

    def listed(self) -> Self:
        """The public ones that somebody is in, or was in a moment ago. The newest first."""
        since = timezone.now() - LISTED_WHILE_EMPTY
        number = Cast(models.OuterRef("pk"), models.CharField())
        visits = Presence.objects.filter(topic=Concat(models.Value(topics.LOBBY_PREFIX), number))
        attended = models.Exists(visits.with_until().filter(until__gt=since))
        alive = attended | models.Q(changed_at__gt=since) | models.Q(match__status="playing")
        return self.filter(alive, private=False).exclude(host=None).order_by("-pk")

    def with_details(self) -> Self:
        seats = models.Prefetch("seats", LobbySeat.objects.select_related("player"))
        related = self.select_related("host", "tile_set", "layout", "match")
        return related.defer("match__setup").prefetch_related(seats)


class Lobby(Gathering):
    private = models.BooleanField(_("private"), default=False)
    # The running match, or else the last one.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    waiting = models.ManyToManyField(Player, related_name="+", blank=True)  # for a free seat
    # Removed among friends: unlike the barred, they are back in as soon as they take a seat.
    sent_out = models.ManyToManyField(Player, related_name="+", blank=True)

    objects = LobbyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("lobbies")

    def get_absolute_url(self) -> str:
        return reverse("lobby", args=[self.code])

    @property
    def topic(self) -> str:
        return topics.lobby(self.pk)

    @property
    def all_topics(self) -> list[str]:
        """Being in the lobby's match counts as being in the lobby."""
        return [self.topic, *([topics.match(self.match_id)] if self.match_id else [])]

    def names(self) -> dict[int, str]:
        seats = self.seats.select_related("player")
        return {seat.player.pk: seat.player.name for seat in seats if seat.player}

    @property
    def people(self) -> list[Player]:
        return [seat.player for seat in self.seats.all() if seat.player]

    @property
    def has_room(self) -> bool:
        return len(self.people) < self.max_players

    @property
    def running_match(self) -> Match | None:
        return self.match if self.match and not self.match.is_over else None


class LobbySeat(models.Model):
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # None: a bot
    ready = models.BooleanField(default=False)
    is_program = models.BooleanField(default=False)  # it was taken with an API token
    taken_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("lobby", "player", name="one_lobby_seat_each")]

    def __str__(self) -> str:
        return f"{self.lobby}: {self.player or 'bot'}"


class LobbyMatch(models.Model):
    """Leads from any of a lobby's matches back to the lobby."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="played")

    def __str__(self) -> str:
        return f"{self.lobby}: {self.match_id}"
