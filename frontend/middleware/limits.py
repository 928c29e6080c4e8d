"""Turns a limit or a lock-out into a clear 429, as a page or in the API's error shape."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import ngettext

from frontend.middleware import View
from frontend.middleware.fetches import is_fetch
from games.accounts import storage
from games.accounts.limits import LimitReachedError, address_of


def limit_storage(get_response: View) -> View:
    """Charges what a request writes to its address, even if it is refused. Reading stays open."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return get_response(request)
        address = address_of(request)
        if wait_s := storage.wait_s(address):
            return too_many(request, "throttled", str(LimitReachedError(wait_s)), wait_s)
        with storage.watch_writes() as writes:
            response = get_response(request)
        storage.charge(address, writes.size)
        storage.settle()
        return response

    return middleware


class LimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReachedError):
            return too_many(request, "throttled", str(error), error.wait_s)
        return None


def locked_out(
    request: HttpRequest, _response: HttpResponse | None, _credentials: Mapping[str, Any] | None
) -> HttpResponse:
    wait_s = int(settings.AXES_COOLOFF_TIME.total_seconds())
    message = ngettext(
        "Too many wrong passwords. Try again in %(count)d minute.",
        "Too many wrong passwords. Try again in %(count)d minutes.",
        minutes := wait_s // 60,
    )
    return too_many(request, "locked_out", message % {"count": minutes}, wait_s)


def too_many(request: HttpRequest, code: str, message: str, wait_s: int) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"code": code, "message": message, "fields": {}}, status=429)
    elif is_fetch(request):
        response = HttpResponse(message, status=429, content_type="text/plain; charset=utf-8")
    else:
        asker = request if hasattr(request, "user") else None  # not known to outer middleware
        response = render(asker, "429.html", {"message": message}, status=429)
    response["Retry-After"] = wait_s
    return response
