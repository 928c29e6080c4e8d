"""Renews a session on the day's first visit."""

from django.http import HttpRequest, HttpResponse

from frontend.middleware import View
from frontend.middleware.fetches import is_fetch
from games.accounts import sessions


def renew_session(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A script's fetch is given no cookies, and a page that is the same for all must set none.
        if request.session.accessed and not is_fetch(request):
            sessions.renew_daily(request)
        return response

    return middleware
