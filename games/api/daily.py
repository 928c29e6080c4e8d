"""The daily maze."""

from datetime import date
from typing import Any, cast

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.fields import validated
from games.api.serializers import MatchSerializer
from games.matches.access import current_player
from games.models import DailyMaze, Player
from games.modes import daily


class DayQuery(serializers.Serializer[Any]):
    day = serializers.DateField(required=False, help_text="An earlier day. The default is today.")


class NewAttemptSerializer(serializers.Serializer[Any]):
    day = serializers.DateField(
        required=False, allow_null=True, help_text="Up to a year back. A past day is not ranked."
    )

    def validate_day(self, day: date | None) -> date | None:
        if day and not daily.is_playable(day):
            raise serializers.ValidationError(_("Choose today, or a day of the last year."))
        return day


class DayMazeSerializer(serializers.Serializer[Any]):
    grid = serializers.ListField(source="layout.grid", child=serializers.CharField())
    start = serializers.ListField(child=serializers.IntegerField())
    par = serializers.IntegerField()
    step_limit = serializers.IntegerField(source="layout.step_limit")


class DailySerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    maze = DayMazeSerializer(allow_null=True, help_text="Today's is null until you have played.")
    attempts = serializers.ListField(
        child=serializers.CharField(), help_text="The ids of your finished matches, in order."
    )
    streak = serializers.IntegerField()


class DailyView(APIView):
    @extend_schema(parameters=[DayQuery], responses=DailySerializer)
    def get(self, request: Request) -> Response:
        """A day's maze, and your attempts at it. A day on which nobody played has none."""
        player, today = current_player(request), daily.today()
        day = validated(DayQuery, request).get("day", today)
        if day != today:
            get_object_or_404(DailyMaze, day=day)
        found = {
            "day": day,
            "maze": None if daily.is_hidden(day, player) else daily.setup_of(day),
            "attempts": [seat.match_id for seat in daily.attempts(player, day)] if player else [],
            "streak": daily.totals_of(player).current_streak,
        }
        return Response(DailySerializer(found).data)

    @extend_schema(request=NewAttemptSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Start a day's maze, or get your open attempt. With a token it is spent, yet unranked."""
        asked = validated(NewAttemptSerializer, request)
        player, day = cast(Player, request.user), asked.get("day")
        match = daily.start(player, by_token=request.auth is not None, day=day)
        return Response(MatchSerializer(match).data, status.HTTP_201_CREATED)
