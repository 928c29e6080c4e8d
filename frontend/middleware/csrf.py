"""Stands before Django's CSRF check, so that it does not turn away the site's own old pages."""

from collections.abc import Callable
from typing import Any, Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from frontend.middleware.idempotency import TOKEN_FIELD

SENT_AGAIN: Final = "with-cookie"


class OwnPagesMiddleware(MiddlewareMixin):
    """Each login changes the token, while other tabs and the Back button keep the old one.

    So any token will do if the browser says that the page is this site's. No page can forge
    `Origin`. Without that header the token must match, and from another origin none does.
    """

    def process_view(
        self, request: HttpRequest, callback: Callable[..., Any], *_arguments: Any
    ) -> HttpResponse | None:
        if not getattr(callback, "csrf_exempt", False) and _is_from_own_page(request):
            if settings.CSRF_COOKIE_NAME in request.COOKIES:
                request.csrf_processing_done = True  # type: ignore[attr-defined]
            elif SENT_AGAIN not in request.GET:
                return _send_again(request)
        return None


def explain_refusal(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Reloading cures an old page, but not a proxy that hides the address which was asked for."""
    own = _own_origin(request)
    origin = request.headers.get("Origin", own)
    template = "403_csrf.html" if origin in (own, "null") else "403_origin.html"
    return render(request, template, {"origin": origin, "own": own}, status=403)


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _is_from_own_page(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and request.headers.get("Origin") == _own_origin(request)
        and ("X-CSRFToken" in request.headers or TOKEN_FIELD in request.POST)
    )


def _send_again(request: HttpRequest) -> HttpResponse:
    """Tells cookies that were cleared from cookies that are refused."""
    get_token(request)
    query = request.GET.copy()
    query[SENT_AGAIN] = "1"
    return HttpResponseRedirect(f"?{query.urlencode()}", preserve_request=True)
