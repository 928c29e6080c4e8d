"""Starting a Maze run, and reading any match."""

import json
from typing import Any, cast

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from games import data, matches
from games.access import may_watch
from games.models import Game, Match, MazeLayout, Player, Seat


class SeatSerializer(serializers.ModelSerializer[Seat]):
    seat = serializers.IntegerField(source="index")
    name = serializers.CharField()
    bot = serializers.BooleanField(source="is_bot")

    class Meta:
        model = Seat
        fields = ["seat", "name", "bot", "status", "time_ms", "steps", "place"]


class MatchSerializer(serializers.ModelSerializer[Match]):
    status = serializers.CharField(source="current_status")
    players = SeatSerializer(source="seats", many=True)

    class Meta:
        model = Match
        fields = ["id", "game", "level", "status", "ending", "time_ms", "players", "created_at"]


class NewMatchSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField([Game.MAZE.value])
    layout = serializers.SlugRelatedField(
        slug_field="slug", queryset=MazeLayout.objects.exclude(current=None), required=False
    )


def watched_match(request: Request, match_id: str) -> Match:
    match = get_object_or_404(Match.objects.with_seats(), pk=match_id)
    if not may_watch(match, request.user if isinstance(request.user, Player) else None):
        raise Http404
    return match


class MatchesView(GenericAPIView[Match]):
    serializer_class = NewMatchSerializer

    def post(self, request: Request) -> Response:
        form = NewMatchSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        layout = form.validated_data.get("layout") or MazeLayout.objects.get(
            slug=data.STANDARD_LAYOUT
        )
        assert layout.current
        player = cast(Player, request.user)
        match = matches.start_maze(player, layout.current, by_token=request.auth is not None)
        return Response(MatchSerializer(match).data, status.HTTP_201_CREATED)


class MatchView(GenericAPIView[Match]):
    serializer_class = MatchSerializer

    def get(self, request: Request, match_id: str) -> Response:
        return Response(MatchSerializer(watched_match(request, match_id)).data)


class MatchEventsView(GenericAPIView[Any]):
    def get(self, request: Request, match_id: str) -> Response:
        events = watched_match(request, match_id).events.order_by("seq")
        page = self.paginate_queryset(events) or []
        return self.get_paginated_response([json.loads(event.body) for event in page])
