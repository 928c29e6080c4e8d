"""Keeps search engines to the few pages that show nobody's name. A new page is hidden."""

from typing import Final

from django.http import HttpRequest, HttpResponse

from frontend.middleware import View

INDEXED: Final = ("/", "/about/", "/privacy/", "/rules/maze/", "/rules/magic-maze/", "/tutorial/")


def hide_from_search(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path not in INDEXED:
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware
