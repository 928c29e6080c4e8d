"""The filters of a player's history. The profile page and the API take the same ones."""

import django_filters
from django.db.models import F, OrderBy, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Game, Seat
from games.models.match import STATUS_CHOICES
from games.rules.engine import Status


class HistoryFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.ChoiceFilter(choices=Game.choices, empty_label=_("Every game"))
    status = django_filters.ChoiceFilter(
        choices=[choice for choice in STATUS_CHOICES if choice[0] != Status.PLAYING],
        empty_label=_("Every result"),
        label=_("Result"),
    )
    since = django_filters.IsoDateTimeFilter("ended_at", "gte", help_text="Ended then or later.")
    until = django_filters.IsoDateTimeFilter("ended_at", "lt", help_text="Ended before then.")
    ordering = django_filters.OrderingFilter(method="sort", fields=["ended_at", "time_ms", "steps"])

    class Meta:
        model = Seat
        fields: list[str] = []

    def sort(self, seats: QuerySet[Seat], _name: str, keys: list[str]) -> QuerySet[Seat]:
        """Both databases then put matches with no time last, and pages never overlap."""
        terms = (OrderBy(F(key.lstrip("-")), key[0] == "-", nulls_last=True) for key in keys if key)
        return seats.order_by(*terms, "-pk")
