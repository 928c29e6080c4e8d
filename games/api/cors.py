"""Lets other sites' scripts read the API. They cannot write, and browsers send no cookies."""

from collections.abc import Callable
from typing import Final

from django.http import HttpRequest, HttpResponse

READS: Final = ("GET", "HEAD")
ANYBODY: Final = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
}
PREFLIGHT: Final = {
    "Access-Control-Allow-Methods": ", ".join(READS),
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "86400",
}

View = Callable[[HttpRequest], HttpResponse]


def allow_public_reads(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/v1/"):
            return get_response(request)
        intended = request.headers.get("Access-Control-Request-Method")
        if request.method == "OPTIONS" and intended in READS:
            return HttpResponse(status=204, headers=ANYBODY | PREFLIGHT)
        response = get_response(request)
        if request.method in READS:
            for name, value in ANYBODY.items():
                response[name] = value
        return response

    return middleware
