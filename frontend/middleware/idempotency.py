"""Makes every request that changes something safe to send twice: a repeat gets the first answer.

A request is a repeat if it has the same key, address and content. A script or a program sends
its key as `Idempotency-Key`. A form's key stands for one showing of its page.
"""

import hashlib
import time
from contextlib import suppress
from datetime import timedelta
from typing import Final

import msgspec
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, SimpleCookie
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.translation import gettext as _

from frontend.middleware import View
from frontend.middleware.fetches import is_fetch
from frontend.middleware.limits import too_many
from games.accounts import idempotency, storage

KEEP: Final = timedelta(hours=1)
LARGEST_BYTES: Final = 64_000
HEADER: Final = "Idempotency-Key"
KEY_FIELD: Final = "idempotency_key"
TOKEN_FIELD: Final = "csrfmiddlewaretoken"
FORMS: Final = ("application/x-www-form-urlencoded", "multipart/form-data")
TOLD_COOKIE: Final = "told_at"  # when the last answer with a message was made
MESSAGE_HOLDS_MS: Final = 60_000


class Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    session_before: str
    session_after: str
    told_at: int = 0  # in ms, if it has a message

    def is_for(self, session: str) -> bool:
        """Not once somebody has logged out, since the browser may now be another person's."""
        if session not in (self.session_before, self.session_after):
            return False
        return not self.session_after or Session.objects.filter(pk=self.session_after).exists()

    def again(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.update(SimpleCookie(cookie))
        if self.told_at and not self._is_news(request):
            response.cookies.pop(TOLD_COOKIE, None)
            told = CookieStorage(request)
            told.add(messages.INFO, _("That was sent before, so it was not done again."))
            told.update(response)
        return response

    def _is_news(self, request: HttpRequest) -> bool:
        """A second tap needs the first one's message. Later on, that may no longer be true."""
        with suppress(ValueError):
            if int(request.COOKIES.get(TOLD_COOKIE, 0)) >= self.told_at:
                return False
        return time.time() * 1000 < self.told_at + MESSAGE_HOLDS_MS


def replay_first_answer(get_response: View) -> View:
    """Stands outside the middleware that sets cookies, since a repeat needs them too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = _key_of(request)
        if not key:
            return get_response(request)
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        fresh: list[HttpResponse] = []

        def respond() -> bytes | None:
            with storage.watch_writes() as writes:
                fresh.append(response := get_response(request))
            # A refused form comes back as a 200. A refusal's repeat is tried anew.
            is_idle = response.status_code == 200 and not writes.changed_something
            return None if is_idle or response.status_code >= 307 else _record(response, session)

        try:
            earlier = idempotency.run_once(_fingerprint(request, key), respond, KEEP)
        except idempotency.StillWorkingError as error:
            return too_many(request, "throttled", str(error), error.wait_s)
        if earlier is None:
            return fresh[0]
        answer = msgspec.msgpack.decode(earlier, type=Answer)
        return answer.again(request) if answer.is_for(session) else get_response(request)

    return middleware


def is_from_a_page(request: HttpRequest) -> bool:
    """Django masks the token afresh for each page. A program sends the cookie as it is."""
    return HEADER in request.headers or len(request.POST.get(TOKEN_FIELD, "")) == CSRF_TOKEN_LENGTH


def _key_of(request: HttpRequest) -> str | None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if HEADER in request.headers:
        return request.headers[HEADER]
    # A page that stays open may well mean the same thing again, such as one more bot.
    if request.path.startswith("/api/") or is_fetch(request):
        return None
    token = request.POST[TOKEN_FIELD] if is_from_a_page(request) else None
    return request.POST.get(KEY_FIELD) or token


def _fingerprint(request: HttpRequest, key: str) -> bytes:
    """With the origin in it, another site cannot have a browser fetch an answer and its cookies."""
    sender = [request.headers.get(name) for name in ("Origin", "Authorization")]
    parts: list[object] = [key, request.method, request.get_full_path(), sender]
    if request.method == "POST" and request.content_type in FORMS:
        parts += [field for field in request.POST.lists() if field[0] != TOKEN_FIELD]
        for name, files in request.FILES.lists():
            for file in files:
                parts += [name, file.name, hashlib.sha256(file.read()).digest()]
                file.seek(0)
    else:
        parts.append(request.body)
    return ascii(parts).encode()


def _record(response: HttpResponse, session: str) -> bytes:
    message, told_at = response.cookies.get(CookieStorage.cookie_name), 0
    if message and message.value:
        told_at = int(time.time() * 1000)
        response.set_cookie(TOLD_COOKIE, str(told_at), KEEP, httponly=True, samesite="Lax")
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    new_session = response.cookies.get(settings.SESSION_COOKIE_NAME)
    after = new_session.value if new_session else session
    if response.streaming or len(response.content) > LARGEST_BYTES:
        response = HttpResponse(status=204)  # a repeat learns only that it has been done
    answer = Answer(
        response.status_code,
        dict(response.headers),
        cookies,
        response.content,
        session,
        after,
        told_at,
    )
    return msgspec.msgpack.encode(answer)
