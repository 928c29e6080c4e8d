"""Refuses, before Django reads them, requests that no real client makes."""

import logging
from typing import Any, Final

from django.conf import settings
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)

MAX_BODY_BYTES: Final = 4 * 1024 * 1024


def refusal(scope: Any) -> tuple[int, str] | None:
    """The status and reason with which to turn an HTTP request away, if any."""
    headers = dict(scope["headers"])
    host = headers.get(b"host", b"localhost").decode("latin-1")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        logger.warning("Refused the host %r. If it is this site's, set MAZESITE_URL.", host)
        return 400, "This site does not answer to that name. Its host can set MAZESITE_URL."
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        return 400, "An address cannot hold a NUL character."  # PostgreSQL could not look it up
    length = headers.get(b"content-length", b"0")
    if b"transfer-encoding" in headers:
        return 411, "Send the body with a Content-Length."  # Django would spool all of it to disk
    if not length.isdigit() or len(length) > 12 or int(length) > MAX_BODY_BYTES:
        return 413, f"A request may hold {MAX_BODY_BYTES // 2**20} MiB at most."
    return None


async def refuse(send: Any, status: int, reason: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{reason}\n".encode()})
