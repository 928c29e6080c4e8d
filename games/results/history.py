"""A player's history. The profile page and the API take the same filters."""

from datetime import UTC, datetime
from typing import Final

import django_filters
from django.core.exceptions import ValidationError
from django.db.models import F, OrderBy, QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import kinds
from games.models import Player, Seat
from games.models.match import STATUS_CHOICES
from games.rules.engine import Status

STATUSES: Final = [choice for choice in STATUS_CHOICES if choice[0] != Status.PLAYING]


def game_choices() -> list[tuple[str, StrOrPromise]]:
    return kinds.choices(lambda kind: kind.verdict.counts != "never")


def player_or_404(name: str) -> Player:
    """Finds a name in any case."""
    try:
        return Player.objects.get_by_natural_key(name)
    except Player.DoesNotExist:
        raise Http404 from None


def finished_seats(player: Player) -> QuerySet[Seat]:
    return player.seats.history()


def _fits_in_utc(moment: datetime) -> None:
    try:
        moment.astimezone(UTC)
    except OverflowError:
        raise ValidationError(_("That moment is outside the years 1 to 9999.")) from None


def _ended(lookup: str, help_text: str) -> django_filters.Filter:
    options = {"help_text": help_text, "validators": [_fits_in_utc]}
    return django_filters.IsoDateTimeFilter("ended_at", lookup, **options)


class HistoryFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.ChoiceFilter(choices=game_choices)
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
