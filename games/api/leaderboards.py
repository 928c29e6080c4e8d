"""Leaderboards and records."""

from typing import Any, cast

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import game_parameter, validated
from games.api.paging import Paging
from games.matches.access import current_player
from games.results import ranks
from games.results.boards import Period, ranked_kinds, record_kinds
from games.results.query import BoardQuery, RankingQuery, find_board, left_out


class RecordSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.CharField())
    match = serializers.CharField(help_text="On the race board: the latest win.")
    time_ms = serializers.IntegerField()
    pace_ms = serializers.FloatField(allow_null=True, help_text="Time for each step of par.")
    steps = serializers.IntegerField()
    par = serializers.IntegerField(allow_null=True)
    level = serializers.IntegerField(allow_null=True)
    at = serializers.DateTimeField()


class RankSerializer(RecordSerializer):
    rank = serializers.IntegerField(help_text="Ties share a rank: 1, 2, 2, 4.")
    wins = serializers.IntegerField(allow_null=True, help_text="Only on the race board.")


class BoardPaging(Paging):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        paged: dict[str, Any] = super().get_paginated_response_schema(schema)
        about = "The filters that do not fit the game or each other, each with why."
        reasons = {"type": "object", "additionalProperties": {"type": "string"}}
        paged["properties"]["ignored"] = reasons | {"description": about}
        return paged


class RankPaging(BoardPaging):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        paged: dict[str, Any] = super().get_paginated_response_schema(schema)
        about = "The caller's own row, on whichever page it is."
        paged["properties"]["me"] = {"oneOf": [schema["items"], {"type": "null"}]}
        paged["properties"]["me"]["description"] = about
        return paged


class LeaderboardView(GenericAPIView[Any]):
    pagination_class = RankPaging
    filter_backends = []

    @extend_schema(
        parameters=[game_parameter(ranked_kinds()), RankingQuery],
        responses=RankSerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """A leaderboard: one row for each player or team, the best first."""
        if game not in ranked_kinds():
            raise Http404
        chosen = validated(RankingQuery, request)
        board, _version = find_board(game, chosen)
        ranking = ranks.CachedRanking(board, Period(chosen["period"]))
        rows = self.paginate_queryset(cast(Any, ranking))
        response = self.get_paginated_response(RankSerializer(rows, many=True).data)
        player = current_player(request)
        mine = player and ranking.row_of(player)
        response.data["me"] = RankSerializer(mine).data if mine else None
        response.data["ignored"] = left_out(board, chosen)
        return response


class RecordsView(GenericAPIView[Any]):
    pagination_class = BoardPaging
    filter_backends = []

    @extend_schema(
        parameters=[game_parameter(record_kinds()), BoardQuery],
        responses=RecordSerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """How a board's record fell, from the one that stands back to the first."""
        if game not in record_kinds():
            raise Http404
        chosen = validated(BoardQuery, request)
        board, _version = find_board(game, chosen)
        rows = self.paginate_queryset(cast(Any, ranks.record_line(board)))
        response = self.get_paginated_response(RecordSerializer(rows, many=True).data)
        response.data["ignored"] = left_out(board, chosen)
        return response
