"""What the routes for lobbies, parties and the queue share."""

from typing import cast

from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import APIView

from games.models import Player
from lobbies.tables.errors import BadSettingError, LobbyError, NotAllowedError


class Conflict(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


class LobbyRefusals(APIView):
    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, BadSettingError):
            error = exceptions.ValidationError({error.code: [error.message]})
        elif isinstance(error, LobbyError):
            kind = exceptions.PermissionDenied if isinstance(error, NotAllowedError) else Conflict
            error = kind(error.message, error.code)
        return super().handle_exception(error)

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)
