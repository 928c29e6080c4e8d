"""Which language a visitor reads. Its catalogues are compiled when it is first asked for."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation


def of_request(request: HttpRequest) -> str:
    """The one that was chosen with the switch, or else the nearest to the browser's."""
    return prepared(translation.get_language_from_request(request).lower())


def of_socket(scope: Mapping[str, Any]) -> str:
    """A page names its own as `?language=`, since not every handshake has `Accept-Language`."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", "")
    request.COOKIES = parse_cookie(headers.get(b"cookie", ""))
    if named := parse_qs(scope.get("query_string", b"").decode("latin-1")).get("language"):
        request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = named[0]
    return of_request(request)


def cache_key(key: str, prefix: str, version: int) -> str:
    """Whatever is cached may hold text, so each language has entries of its own."""
    return f"{prefix}:{version}:{translation.get_language()}:{key}"


@cache
def prepared(language: str) -> str:
    """Call it before a language is first activated: Django looks for catalogues only once."""
    folder = Path(translation.to_locale(language), "LC_MESSAGES")
    for source in (settings.CATALOGUES / folder).glob("*.po"):
        compiled = Path(settings.LOCALE_PATHS[0], folder, f"{source.stem}.mo")
        if not compiled.exists() or compiled.stat().st_mtime != source.stat().st_mtime:
            _compile(source, compiled)
    return language


def _compile(source: Path, compiled: Path) -> None:
    """Gives it the time of its source. Another worker may be doing the same."""
    from babel.messages.mofile import write_mo  # slow to import, and seldom needed
    from babel.messages.pofile import read_po

    compiled.parent.mkdir(parents=True, exist_ok=True)
    with source.open("rb") as po, NamedTemporaryFile(dir=compiled.parent, delete=False) as mo:
        write_mo(mo, read_po(po))
    os.utime(mo.name, ns=(source.stat().st_mtime_ns,) * 2)
    Path(mo.name).replace(compiled)
