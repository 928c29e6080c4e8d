"""Signing up, and getting a token."""

from typing import Any

from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts import authenticators, limits, logins, moderation, names
from games.models import ApiToken, Player


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=names.MAX_NAME_LENGTH)
    password = serializers.CharField(max_length=1024, trim_whitespace=False, write_only=True)


class SignUpSerializer(CredentialsSerializer):
    def validate_username(self, username: str) -> str:
        player = Player(username=Player.normalize_username(username))
        try:
            player.full_clean(exclude=["password"])
            names.refuse_unfit(player.username)
        except ValidationError as error:
            raise serializers.ValidationError(error.messages) from error
        return player.username

    def validate_password(self, password: str) -> str:
        password_validation.validate_password(password)
        return password


class LoginSerializer(CredentialsSerializer):
    code = serializers.CharField(max_length=40, default="", help_text="From an authenticator app.")


class TokenSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    token = serializers.CharField()


def _token_for(player: Player) -> dict[str, str]:
    return {"username": player.username, "token": ApiToken.objects.issue(player, "API")}


class SignUpView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(request=SignUpSerializer, responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        """Make an account, and get its first token."""
        form = SignUpSerializer(data=request.data)
        limits.spend("signups", limits.address_of(request))
        form.is_valid(raise_exception=True)
        player = Player(username=form.validated_data["username"])
        player.set_password(form.validated_data["password"])  # slow, so outside the transaction
        try:
            player.claim_name()
        except ValidationError as error:
            raise serializers.ValidationError(error.message_dict) from error
        return Response(_token_for(player), status.HTTP_201_CREATED)


class TokenView(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(request=LoginSerializer, responses=TokenSerializer)
    def post(self, request: Request) -> Response:
        """Get a new token. Earlier ones keep working."""
        form = LoginSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        limits.spend("logins", limits.address_of(request))
        moderation.lift_ended_bans()
        name = logins.current_name(form.validated_data["username"])
        password = form.validated_data["password"]
        player = authenticate(request._request, username=name, password=password)
        if player is None:
            banned = logins.banned_player(name, password)
            problem = moderation.explain_ban(banned) if banned else _("Wrong name or password.")
            raise serializers.ValidationError({"password": [problem]})
        needs_code = authenticators.is_required(player) or authenticators.has_one(player)
        if needs_code and not authenticators.accepts(player, form.validated_data["code"]):
            problem = _("Enter the code from your app, or a recovery code.")
            raise serializers.ValidationError({"code": [problem]})
        return Response(_token_for(player))
