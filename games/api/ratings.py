"""Race ratings: the board, and one player's."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts import names
from games.models import Player
from games.models.rating import Rating
from games.results import ratings


class RatingSerializer(serializers.Serializer[Rating]):
    name = serializers.CharField(source="player.username")
    rating = serializers.IntegerField(source="points")
    provisional = serializers.BooleanField(source="is_provisional")
    races = serializers.IntegerField()


class RatingPointSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    rating = serializers.IntegerField()


class RatingHistorySerializer(RatingSerializer):
    history = serializers.SerializerMethodField()

    @extend_schema_field(RatingPointSerializer(many=True))
    def get_history(self, rating: Rating) -> Any:
        points = [{"at": at, "rating": value} for at, value in ratings.history(rating.player)]
        return RatingPointSerializer(points, many=True).data


class RatingsView(generics.ListAPIView[Rating]):
    """Accounts' race ratings, the best first and the provisional ones last."""

    queryset = Rating.objects.board()
    serializer_class = RatingSerializer
    filter_backends = []


class PlayerRatingView(APIView):
    @extend_schema(responses=RatingHistorySerializer)
    def get(self, request: Request, name: str) -> Response:
        """A player's race rating, and what it was after each race."""
        player = get_object_or_404(Player, sound_key=names.caseless_key(name), is_active=True)
        return Response(RatingHistorySerializer(ratings.of(player)).data)
