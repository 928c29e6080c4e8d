"""The REST routes for parties."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import validated
from games.matches.access import current_player
from lobbies.api.lobbies import LobbyOptionsSerializer
from lobbies.api.refusals import LobbyRefusals
from lobbies.models import Party
from lobbies.models.party import MAX_TITLE_LENGTH
from lobbies.parties import hosting, meetings, members, standings
from lobbies.tables.options import NAMES


class PartyOptionsSerializer(LobbyOptionsSerializer):
    private = None  # type: ignore[assignment]
    name = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TITLE_LENGTH)
    is_locked = serializers.BooleanField(required=False)
    has_chat = serializers.BooleanField(required=False)
    generates_names = serializers.BooleanField(required=False)


class PartyRoundSerializer(serializers.Serializer[Any]):
    practice = serializers.BooleanField(default=False)


class PartyDaySerializer(serializers.Serializer[Any]):
    new_season = serializers.BooleanField(default=False)


class PartyTotalSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField(), source="names")
    programs = serializers.ListField(child=serializers.CharField(), source="program_names")
    points = serializers.IntegerField()


class PartyStandingSerializer(PartyTotalSerializer):
    table = serializers.IntegerField(allow_null=True)
    match = serializers.CharField()
    status = serializers.CharField(source="progress.status")
    time_ms = serializers.IntegerField(source="progress.time_ms", allow_null=True)
    progress = serializers.FloatField(source="progress.done", help_text="From 0 to 1.")


class PartySerializer(PartyOptionsSerializer):
    code = serializers.CharField()
    host = serializers.CharField(source="host.username", allow_null=True)
    season = serializers.IntegerField()
    day = serializers.IntegerField(help_text="Of the season.")
    round = serializers.IntegerField()
    is_running = serializers.BooleanField()
    is_paused = serializers.BooleanField()
    players = serializers.ListField(child=serializers.CharField())
    programs = serializers.ListField(child=serializers.CharField(), help_text="Among `players`.")
    matches = serializers.ListField(child=serializers.CharField(), help_text="The latest round's.")
    match = serializers.CharField(allow_null=True, help_text="The caller's, in that round.")
    standings = PartyStandingSerializer(many=True, help_text="Of that round.")
    overall = PartyTotalSerializer(many=True, help_text="Of the day.")
    season_overall = PartyTotalSerializer(many=True)


class PartyViewSet(LobbyRefusals, viewsets.GenericViewSet[Party]):
    """Parties. They are private: one is read by its code."""

    queryset = Party.objects.none()
    serializer_class = PartySerializer
    lookup_field = "code"
    lookup_value_regex = "[^/]+"
    filter_backends = []

    def get_object(self) -> Party:
        return get_object_or_404(Party.objects.with_code(self.kwargs["code"]))

    def _party_now(self, code: int = status.HTTP_200_OK) -> Response:
        party = self.get_object()
        table = standings.Standings(party)
        latest, mine = table.latest(), members.match_of(party, current_player(self.request))
        columns = (*NAMES, *hosting.SWITCHES, "code", "host", "season", "day", "round", "is_paused")
        shown = {name: getattr(party, name) for name in columns}
        shown |= {
            "is_running": table.is_on,
            "players": party.names().values(),
            "programs": [m.shown_name for m in party.members.current().filter(is_program=True)],
            "matches": party.latest.values_list("match", flat=True),
            "match": mine and mine.id,
            "standings": latest.rows if latest else [],
            "overall": table.overall(),
            "season_overall": table.of_season(),
        }
        return Response(PartySerializer(shown).data, code)

    @extend_schema(request=PartyOptionsSerializer, responses={201: PartySerializer})
    def create(self, request: Request) -> Response:
        """Open a party, as its host, who does not play."""
        self.kwargs["code"] = hosting.create(
            self.player, validated(PartyOptionsSerializer, request)
        ).code
        return self._party_now(status.HTTP_201_CREATED)

    def retrieve(self, request: Request, code: str) -> Response:
        """Settings, players, the latest round and the standings."""
        return self._party_now()

    @extend_schema(request=PartyOptionsSerializer, responses=PartySerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        """Change settings, as the host."""
        hosting.configure(
            self.get_object(), self.player, validated(PartyOptionsSerializer, request, partial=True)
        )
        return self._party_now()

    def destroy(self, request: Request, code: str) -> Response:
        """Delete the party with its guests' names, as the host."""
        hosting.delete(self.get_object(), self.player)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def join(self, request: Request, code: str) -> Response:
        """Come in. During a round this takes a bot's seat, if there is one."""
        members.join(self.get_object(), self.player, by_token=request.auth is not None)
        return self._party_now()

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def leave(self, request: Request, code: str) -> Response:
        """Leave the party, and its match if one is on."""
        members.leave(self.get_object(), self.player)
        return self._party_now()

    @extend_schema(request=PartyRoundSerializer, responses={201: PartySerializer})
    @action(["post"], detail=True)
    def start(self, request: Request, code: str) -> Response:
        """Start a round, as the host. While one is on, this changes nothing."""
        hosting.start(self.get_object(), self.player, **validated(PartyRoundSerializer, request))
        return self._party_now(status.HTTP_201_CREATED)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def end(self, request: Request, code: str) -> Response:
        """End the round at every table, as the host."""
        hosting.end_round(self.get_object(), self.player)
        return self._party_now()

    @extend_schema(request=PartyDaySerializer)
    @action(["post"], detail=True, url_path="new-day")
    def new_day(self, request: Request, code: str) -> Response:
        """Open a new day, as the host. Until a round has been played on it, this adds no other."""
        meetings.open_day(self.get_object(), self.player, **validated(PartyDaySerializer, request))
        return self._party_now()
