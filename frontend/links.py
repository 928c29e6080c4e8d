"""Links that people pass on."""

from typing import Final

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect

from frontend.middleware.fetches import is_fetch

LOCAL_NAMES: Final = ("127.0.0.1", "localhost", "[::1]", "0.0.0.0")
# A shared page, and then what a chat app took for a part of its link: a bracket, a full stop in
# any script, or the next word of a language that has no spaces.
WITH_SOMETHING_GLUED_ON: Final = (
    r"^(?P<page>(?:lobbies|parties|matches)/[A-Za-z0-9]+(?:/[a-z]+)?)/[^A-Za-z0-9/]"
)


def is_local(host: str) -> bool:
    return split_domain_port(host)[0] in LOCAL_NAMES


def connection(request: HttpRequest) -> dict[str, bool]:
    """Tells templates whether what is typed crosses a network in clear."""
    return {"is_plain_http": not (request.is_secure() or is_local(request.get_host()))}


def address_for_friends(request: HttpRequest) -> str:
    on_the_server = is_local(request.get_host())
    known: str = settings.SITE_URL or (settings.NETWORK_URL if on_the_server else "")
    return known or request.build_absolute_uri("/").rstrip("/")


def qr_code(request: HttpRequest, link: str) -> str | None:
    """It is the slow part of a page, and a live refresh does not use it."""
    return None if is_fetch(request) else segno.make(link).svg_data_uri(light="#fff", border=2)


def unglue(request: HttpRequest, page: str) -> HttpResponse:
    return redirect(f"/{page}/")
