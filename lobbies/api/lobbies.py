"""The REST routes for lobbies."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games import kinds
from games.api.fields import BySlugField, validated
from games.bots.names import bot_name
from games.models import Match, MazeLayout, TileSet
from games.models.match import DIFFICULTY_CHOICES, PACE_CHOICES
from lobbies.api.refusals import LobbyRefusals
from lobbies.lobby import actions
from lobbies.models import Lobby, LobbyQuerySet
from lobbies.tables.options import MAX_CLOCK_S, MIN_CLOCK_S


class LobbyOptionsSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(kinds.where(lambda kind: kind.lobby)))
    level = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=kinds.highest_level()
    )
    tile_set = BySlugField(queryset=TileSet.objects.all(), allow_null=True)
    layout = BySlugField(queryset=MazeLayout.objects.all(), allow_null=True)
    private = serializers.BooleanField(required=False)
    clock_seconds = serializers.IntegerField(
        required=False, allow_null=True, min_value=MIN_CLOCK_S, max_value=MAX_CLOCK_S
    )
    bot_pace = serializers.ChoiceField(PACE_CHOICES, required=False)
    difficulty = serializers.ChoiceField(DIFFICULTY_CHOICES, required=False)
    variations = serializers.DictField(required=False, help_text="Of Tabletop's rules.")
    deal = BySlugField(
        "id",
        queryset=Match.objects.finished(),
        allow_null=True,
        help_text="A finished match, whose deal the next one repeats, unranked.",
    )


class LobbySeatSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    bot = serializers.BooleanField()
    program = serializers.BooleanField(help_text="It was taken with a token.")
    ready = serializers.BooleanField()


class LobbySerializer(LobbyOptionsSerializer):
    code = serializers.CharField()
    host = serializers.CharField(source="host.username", allow_null=True)
    seats = serializers.SerializerMethodField()
    match = serializers.CharField(source="running_match.id", allow_null=True)
    last_match = serializers.CharField(source="match_id", allow_null=True)

    @extend_schema_field(LobbySeatSerializer(many=True))
    def get_seats(self, lobby: Lobby) -> list[dict[str, Any]]:
        return [
            {
                "id": seat.pk,
                "name": seat.player.name if seat.player else bot_name(index),
                "bot": seat.player is None,
                "program": seat.is_program,
                "ready": seat.ready,
            }
            for index, seat in enumerate(lobby.seats.all())
        ]


class LobbyViewSet(LobbyRefusals, mixins.ListModelMixin, viewsets.GenericViewSet[Lobby]):
    """Lobbies. The list holds only public ones; a private one is read by its code."""

    serializer_class = LobbySerializer
    lookup_field = "code"
    lookup_value_regex = "[^/]+"
    filter_backends = []

    def get_queryset(self) -> LobbyQuerySet:
        return Lobby.objects.listed().with_details()

    def get_object(self) -> Lobby:
        return get_object_or_404(Lobby.objects.with_code(self.kwargs["code"]).with_details())

    def _lobby_now(self, code: int = status.HTTP_200_OK) -> Response:
        return Response(LobbySerializer(self.get_object()).data, code)

    @extend_schema(request=LobbyOptionsSerializer, responses={201: LobbySerializer})
    def create(self, request: Request) -> Response:
        """Open a lobby, seated as its host."""
        options = validated(LobbyOptionsSerializer, request)
        lobby = actions.create(self.player, options, by_token=request.auth is not None)
        return Response(LobbySerializer(lobby).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, code: str) -> Response:
        """Settings, seats and `match`, which is null unless one is running. `last_match` stays."""
        return self._lobby_now()

    @extend_schema(request=LobbyOptionsSerializer, responses=LobbySerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        """Change settings, as the host."""
        actions.configure(
            self.get_object(), self.player, validated(LobbyOptionsSerializer, request, partial=True)
        )
        return self._lobby_now()

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def join(self, request: Request, code: str) -> Response:
        """Take a seat, ready to play."""
        actions.join(self.get_object(), self.player, ready=True, by_token=request.auth is not None)
        return self._lobby_now()

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def leave(self, request: Request, code: str) -> Response:
        """Give up a seat, also in the match that is on. A host passes that on to the next."""
        actions.leave(self.get_object(), self.player)
        return self._lobby_now()

    @extend_schema(request=None, responses={201: LobbySerializer})
    @action(["post"], detail=True)
    def bots(self, request: Request, code: str) -> Response:
        """Add a bot, as the host."""
        actions.add_bots(self.get_object(), self.player)
        return self._lobby_now(status.HTTP_201_CREATED)

    @extend_schema(parameters=[OpenApiParameter("seat", int, "path")], responses=LobbySerializer)
    @action(["delete"], detail=True, url_path=r"seats/(?P<seat>[0-9]{1,18})")
    def remove(self, request: Request, code: str, seat: str) -> Response:
        """Remove a player or a bot by the seat's `id`, as the host."""
        actions.remove(self.get_object(), self.player, int(seat))
        return self._lobby_now()

    @extend_schema(request=None, responses={201: LobbySerializer})
    @action(["post"], detail=True)
    def start(self, request: Request, code: str) -> Response:
        """Start a match or a rematch, as the host. `match` is its id."""
        actions.start(self.get_object(), self.player, by_token=request.auth is not None)
        return self._lobby_now(status.HTTP_201_CREATED)
