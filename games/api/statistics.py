"""All public results, and the site day by day."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, Final, cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.api.fields import validated
from games.api.matches import detailed
from games.api.paging import Paging
from games.api.serializers import MatchSerializer
from games.models import Match
from games.results.days import ALL_GAMES, Days
from games.results.history import game_choices

EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
TICK: Final = timedelta(microseconds=1)


class SpanQuery(serializers.Serializer[Any]):
    since = serializers.DateTimeField(required=False, help_text="A day or a moment, included.")
    until = serializers.DateTimeField(required=False, help_text="A day or a moment, left out.")

    def get_fields(self) -> dict[str, Any]:
        game = serializers.ChoiceField(game_choices(), required=False)
        return {"game": game} | super().get_fields()


class ResultsQuery(SpanQuery):
    cursor = serializers.RegexField(
        r"^[0-9]{1,17}-[a-z0-9]{1,12}\Z", required=False, help_text="From `next`."
    )
    page_size = serializers.IntegerField(min_value=1, default=Paging.page_size)


class ResultsView(APIView):
    """Not the framework's cursor: it steps over ties by counting, which a deletion upsets."""

    @extend_schema(
        description="The finished matches that anybody may see, the newest first.",
        operation_id="results_list",
        parameters=[ResultsQuery],
        responses=inline_serializer(
            "Results",
            {"next": serializers.URLField(allow_null=True), "results": MatchSerializer(many=True)},
        ),
    )
    def get(self, request: Request) -> Response:
        chosen = validated(ResultsQuery, request)
        size = min(chosen["page_size"], Paging.max_page_size)
        found, following = list(detailed(results(chosen))[: size + 1]), None
        if len(found) > size:
            last = found[size - 1]
            cursor = f"{(cast(datetime, last.ended_at) - EPOCH) // TICK}-{last.id}"
            following = replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        rows = MatchSerializer(found[:size], many=True).data
        return Response({"next": following, "results": rows})


def results(chosen: dict[str, Any]) -> QuerySet[Match]:
    matches, until = Match.objects.public_results(), chosen.get("until")
    if "cursor" in chosen:
        ticks, last_id = chosen["cursor"].split("-")
        at = EPOCH + int(ticks) * TICK
        matches = matches.exclude(ended_at=at, id__gte=last_id)
        # One bound only: given two, SQLite may walk its index from the looser one.
        until = min(until or at + TICK, at + TICK)
    asked = {
        "game": chosen.get("game"),
        "ended_at__gte": chosen.get("since"),
        "ended_at__lt": until,
    }
    return matches.filter(**{lookup: value for lookup, value in asked.items() if value})


class DaySerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    matches = serializers.IntegerField(help_text="That ended on it.")
    players = serializers.IntegerField(help_text="Accounts and guests in those, each once.")


class DaysView(GenericAPIView[Any]):
    filter_backends = []

    @extend_schema(parameters=[SpanQuery], responses=DaySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Each day in UTC since the site's first match, the newest first."""
        chosen = validated(SpanQuery, request)
        since, until = chosen.get("since"), chosen.get("until")
        first = since.date() if since else date.min
        last = (max(until, EPOCH) - TICK).date() if until else date.max
        days = self.paginate_queryset(cast(Any, Days(chosen.get("game", ALL_GAMES), first, last)))
        return self.get_paginated_response(DaySerializer(days, many=True).data)
