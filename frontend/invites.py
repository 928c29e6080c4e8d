"""Who may ask for a seat from a match's page, where the lobby's code is not shown.

A private match's id is as secret as that code until the match is over, and then it is public. So
a cookie remembers who had the link in time. A session would be a row for every link preview.
"""

from datetime import timedelta
from typing import Final

from django.http import HttpRequest, HttpResponse

from lobbies.models import Lobby

COOKIE: Final = "invite"
LASTS: Final = timedelta(hours=4)


def remember(request: HttpRequest, response: HttpResponse, lobby: Lobby) -> None:
    if lobby.private:
        response.set_signed_cookie(
            COOKIE, str(lobby.pk), httponly=True, samesite="Lax", secure=request.is_secure()
        )


def holds_one(request: HttpRequest, lobby: Lobby, match_id: str) -> bool:
    if not lobby.private or (lobby.match_id == match_id and lobby.running_match):
        return True
    return request.get_signed_cookie(COOKIE, None, max_age=LASTS) == str(lobby.pk)
