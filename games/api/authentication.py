from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from games.models import ApiToken, Player


class ApiTokenAuthentication(TokenAuthentication):
    """The header `Authorization: Token KEY`."""

    def authenticate_credentials(self, key: str) -> tuple[Player, ApiToken]:
        token = ApiToken.objects.find(key)
        if token is None:
            raise AuthenticationFailed(_("This token is unknown or has been revoked."))
        return token.player, token


class ApiTokenScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.ApiTokenAuthentication"
