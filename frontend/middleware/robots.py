"""Keeps search engines to the few pages that show nobody's name. A new page is hidden."""

from collections.abc import Callable
from typing import Final

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

INDEXED: Final = ("/", "/about/", "/privacy/", "/rules/maze/", "/rules/magic-maze/", "/tutorial/")


def hide_from_search(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path not in INDEXED:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
