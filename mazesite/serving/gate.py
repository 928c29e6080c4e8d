"""Refuses, before Django reads them, requests that no real client makes."""

import logging
import re
from ipaddress import ip_address, ip_network
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)

MAX_BODY_BYTES: Final = 4 * 1024 * 1024
TOO_LARGE: Final = f"A request may hold {MAX_BODY_BYTES // 2**20} MiB at most."
UNKNOWN_HOST: Final = (
    "This site does not answer to that name. Whoever runs it can set MAZESITE_URL, "
    "and must have any proxy pass on the Host header."
)
NO_SCHEME: Final = (
    "This site's address is https, but the proxy does not say how this request came. "
    "Whoever runs it must have the proxy send X-Forwarded-Proto."
)
UNTRUSTED_PROXY: Final = (
    "This site's address is https, but it does not trust the proxy that says so. "
    "Whoever runs it must put the proxy's address in MAZESITE_TRUSTED_PROXIES."
)


def with_public_host(scope: Any) -> Any:
    """A proxy may put its own name for the site in `Host`. No page can forge `Origin`."""
    origin = (b"origin", settings.SITE_URL.encode())
    if not settings.SITE_URL or origin not in scope.get("headers", ()):
        return scope
    others = [header for header in scope["headers"] if header[0] != b"host"]
    return scope | {"headers": [*others, (b"host", urlsplit(settings.SITE_URL).netloc.encode())]}


async def serve_or_refuse(pages: Any, scope: Any, receive: Any, send: Any) -> None:
    """Hands an HTTP request to `pages`, or refuses it."""
    if any(name == b"transfer-encoding" for name, _value in scope["headers"]):
        scope, receive = await _with_length(scope, receive)
    if refusal := _refusal(scope):
        await _refuse(send, *refusal)
    else:
        await pages(scope, receive, send)


async def _with_length(scope: Any, receive: Any) -> tuple[Any, Any]:
    """Reads a chunked body up to the limit. Django would spool all of it, and then ignore it."""
    body = bytearray()
    message: Any = {"more_body": True}
    while message.get("more_body") and len(body) <= MAX_BODY_BYTES:
        message = await receive()
        body += message.get("body", b"")
    waiting = [message | {"body": bytes(body)}]

    async def receive_whole() -> Any:
        return waiting.pop() if waiting else await receive()

    framing = (b"transfer-encoding", b"content-length")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    return scope | {"headers": [*headers, (b"content-length", b"%d" % len(body))]}, receive_whole


def _refusal(scope: Any) -> tuple[int, str] | None:
    """The status and reason with which to turn an HTTP request away, if any."""
    headers = dict(scope["headers"])
    host = headers.get(b"host", b"localhost").decode("latin-1")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        logger.warning("Refused the host %r. If it is this site's, set MAZESITE_URL.", host)
        return 400, UNKNOWN_HOST
    if cause := _cause_of_redirect_loop(scope, headers):
        logger.warning("%s", cause)
        return 400, cause
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        return 400, "An address cannot hold a NUL character."  # PostgreSQL could not look it up
    if b"\\000" in headers.get(b"cookie", b""):  # as a quoted cookie escapes it
        return 400, "A cookie cannot hold a NUL character."
    length = headers.get(b"content-length", b"0")
    if not length.isdigit() or len(length) > 12 or int(length) > MAX_BODY_BYTES:
        return 413, TOO_LARGE
    return None


def _cause_of_redirect_loop(scope: Any, headers: dict[bytes, bytes]) -> str:
    """Django would redirect to https, and the proxy would pass that on just as it did this."""
    if not settings.SECURE_SSL_REDIRECT or scope["scheme"] == "https":
        return ""
    if any(re.search(each, scope["path"].lstrip("/")) for each in settings.SECURE_REDIRECT_EXEMPT):
        return ""
    if scheme := headers.get(b"x-forwarded-proto"):
        return {b"http": "", b"https": UNTRUSTED_PROXY}.get(scheme, NO_SCHEME)
    is_proxied = b"x-forwarded-for" in headers or any(
        ip_address(scope["client"][0]) in ip_network(each) for each in settings.TRUSTED_PROXIES
    )
    return NO_SCHEME if is_proxied else ""


async def _refuse(send: Any, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{reason}\n".encode()})
