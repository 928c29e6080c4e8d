"""A player's statistics and history, and the site's totals."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import kinds
from games.api.serializers import OptionalChoiceField
from games.models import Match, Player, Seat, SiteTotals
from games.models.match import Unranked
from games.modes import campaign
from games.results import bests, cache, history, ranks, totals
from games.results.history import HistoryFilter
from games.results.query import parameters
from games.rules.engine import Status


class TotalsSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    won = serializers.IntegerField(help_text="In a player's races: first places.")
    lost = serializers.IntegerField()
    abandoned = serializers.IntegerField()
    win_rate = serializers.FloatField(help_text="From 0 to 1.")
    steps = serializers.IntegerField(help_text="Steps in a Maze, actions in Magic Maze.")
    time_ms = serializers.IntegerField(help_text="In play.")


class GameTotalsSerializer(TotalsSerializer):
    game = serializers.ChoiceField(kinds.choices())


class PlayerTotalsSerializer(GameTotalsSerializer):
    streak = serializers.IntegerField(
        source="current_streak", help_text="Wins in a row, or for the daily maze days."
    )
    best_streak = serializers.IntegerField()


class PlayedSerializer(serializers.Serializer[Any]):
    """A match, with how it went for one player."""

    id = serializers.CharField(source="match_id", help_text="The match's.")
    game = serializers.ChoiceField(kinds.choices())
    level = serializers.IntegerField(allow_null=True)
    par = serializers.IntegerField(allow_null=True)
    with_bots = serializers.BooleanField()
    ended_at = serializers.DateTimeField()
    seat = serializers.IntegerField(source="index")
    status = serializers.ChoiceField([status.value for status in Status])
    time_ms = serializers.IntegerField(allow_null=True)
    steps = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    unranked = OptionalChoiceField(Unranked.choices)


class HistorySerializer(PlayedSerializer):
    players = serializers.ListField(child=serializers.CharField())


class PlayerRankSerializer(serializers.Serializer[Any]):
    board = serializers.DictField(help_text="`game`, and the filters that lead to the board.")
    rank = serializers.IntegerField()
    of = serializers.IntegerField()
    match = serializers.CharField()


class PlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    guest = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    totals = TotalsSerializer()
    games = PlayerTotalsSerializer(many=True)
    bests = PlayedSerializer(many=True, help_text="The best fair win on each board.")
    levels_cleared = serializers.ListField(child=serializers.IntegerField())
    ranks = PlayerRankSerializer(many=True, required=False, help_text="Of all time.")


class SiteSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(help_text="Accounts and guests.")
    running = serializers.IntegerField(help_text="Matches that are on.")
    totals = TotalsSerializer()
    games = GameTotalsSerializer(many=True)


class PlayerView(APIView):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player's statistics."""
        player = history.player_or_404(name)
        key = [cache.version(cache.player_scope(player.pk)), "statistics"]
        # Not remembered with the rest, since other people's results change them.
        standing = [
            place._asdict() | {"board": parameters(place.board)} for place in ranks.ranks_of(player)
        ]
        return Response(cache.remember(key, lambda: self._statistics(player)) | {"ranks": standing})

    def _statistics(self, player: Player) -> dict[str, Any]:
        games = totals.by_game(player.totals.all())
        found = {
            "name": player.username,
            "guest": player.is_guest,
            "joined_at": player.date_joined,
            "totals": totals.overall(games),
            "games": games,
            "bests": bests.personal_bests(player),
            "levels_cleared": campaign.levels_cleared(player),
        }
        return dict(PlayerSerializer(found).data)


class HistoryView(ListAPIView[Seat]):
    """A player's finished matches, the newest first."""

    queryset = Seat.objects.none()  # for the schema
    serializer_class = HistorySerializer
    filterset_class = HistoryFilter

    def get_queryset(self) -> QuerySet[Seat]:
        return history.player_or_404(self.kwargs["name"]).seats.history().with_lineups()


class SiteView(APIView):
    @extend_schema(responses=SiteSerializer)
    def get(self, request: Request) -> Response:
        """The site's totals."""
        games = totals.by_game(SiteTotals.objects.all())
        found = {
            "players": Player.objects.exclude(username__startswith="Former staff ").count(),
            "running": Match.objects.running().count(),
            "totals": totals.overall(games),
            "games": games,
        }
        return Response(SiteSerializer(found).data)
