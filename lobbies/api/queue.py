"""`queue/` of the REST API."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import validated
from lobbies.api.refusals import LobbyRefusals
from lobbies.queue import matchmaker, tickets


class QueueWishSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(tickets.games()))
    start_now = serializers.BooleanField(default=False, help_text="Skips the wait.")


class QueueSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(help_text="`none`, `waiting`, `cooling_off` or `matched`.")
    game = serializers.CharField(allow_null=True)
    match = serializers.CharField(allow_null=True)
    waiting = serializers.IntegerField(help_text="For this game, the caller included.")
    starts_in_ms = serializers.IntegerField(allow_null=True, help_text="Unless it fills first.")


class QueueView(LobbyRefusals):
    permission_classes = [permissions.IsAuthenticated]

    def _standing(self) -> Response:
        return Response(QueueSerializer(tickets.standing(self.player)).data)

    @extend_schema(responses=QueueSerializer)
    def get(self, request: Request) -> Response:
        """The caller's ticket. Asking at least every 10 s keeps it."""
        tickets.keep([self.player.pk], tickets.KEPT_BY_ASKING)
        return self._standing()

    @extend_schema(request=QueueWishSerializer, responses=QueueSerializer)
    def post(self, request: Request) -> Response:
        """Wait for a table of strangers."""
        wish = validated(QueueWishSerializer, request)
        kind = tickets.games()[wish["game"]]
        tickets.enter(self.player, kind, by_token=request.auth is not None)
        if wish["start_now"]:
            tickets.hurry(self.player)
        matchmaker.seat_next(kind)
        return self._standing()

    @extend_schema(responses={200: QueueSerializer})
    def delete(self, request: Request) -> Response:
        """Stop waiting."""
        tickets.leave(self.player)
        return self._standing()
