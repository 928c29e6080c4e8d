"""A player's history. The profile page and the API take the same filters."""

from datetime import UTC, datetime
from typing import Final

import django_filters
from django.core.exceptions import ValidationError
from django.db.models import F, OrderBy, QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player, Seat
from games.models.match import STATUS_CHOICES
from games.rules.engine import Status

GAMES: Final = [choice for choice in Game.choices if choice[0] != Game.TUTORIAL]
STATUSES: Final = [choice for choice in STATUS_CHOICES if choice[0] != Status.PLAYING]


def player_or_404(name: str) -> Player:
    """Finds a name in any case."""
    try:
        return Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        raise Http404 from None


def finished_seats(player: Player) -> QuerySet[Seat]:
    """The player's finished matches that count, the newest first."""
    return player.seats.filter(ended_at__isnull=False).order_by("-ended_at", "-pk")


def _fits_in_utc(moment: datetime) -> None:
    try:
        moment.astimezone(UTC)
    except OverflowError:
        raise ValidationError(_("That moment is outside the years 1 to 9999.")) from None


def _ended(lookup: str, help_text: str) -> django_filters.Filter:
    options = {"help_text": help_text, "validators": [_fits_in_utc]}
    return django_filters.IsoDateTimeFilter("ended_at", lookup, **options)


class HistoryFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.ChoiceFilter(choices=GAMES)
    status = django_filters.ChoiceFilter(choices=STATUSES)
    since = _ended("gte", "Ended then or later.")
    until = _ended("lt", "Ended before then.")
    ordering = django_filters.OrderingFilter(method="sort", fields=["ended_at", "time_ms", "steps"])

    class Meta:
        model = Seat
        fields: list[str] = []

    def sort(self, seats: QuerySet[Seat], _name: str, keys: list[str]) -> QuerySet[Seat]:
        """Both databases then put matches with no time last, and pages never overlap."""
        terms = (OrderBy(F(key.lstrip("-")), key[0] == "-", nulls_last=True) for key in keys if key)
        return seats.order_by(*terms, "-pk")
