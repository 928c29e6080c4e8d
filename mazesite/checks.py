"""Settings that are each well formed, but unsafe or useless together."""

import os
import re
from collections.abc import Iterator
from ipaddress import ip_network
from typing import Any, Final

from django.conf import settings
from django.core.checks import CheckMessage, Error, register
from django.core.checks import Warning as CheckWarning

from mazesite import environment

MIN_SECRET_LENGTH: Final = 32


@register()
def check_settings(**_options: Any) -> list[CheckMessage]:
    return [Error(problem, hint=fix, id="mazesite.E001") for problem, fix in _problems()]


@register()
def check_spelling(**_options: Any) -> list[CheckMessage]:
    """Only warns, since a container platform may set such names of its own."""
    return [
        CheckWarning(f"{name} is not a setting.", hint="See docs/settings.md.", id="mazesite.W001")
        for name in sorted(os.environ.keys() - environment.names_read)
        if name.startswith("MAZESITE_")
    ]


def _problems() -> Iterator[tuple[str, str]]:
    if len(settings.SECRET_KEY) < MIN_SECRET_LENGTH:
        yield "MAZESITE_SECRET_KEY is short.", "Use 50 random characters, or unset it."
    if re.fullmatch(r"(['\"]).*\1", settings.SECRET_KEY):  # another key would log everybody out
        yield "MAZESITE_SECRET_KEY is in quotes.", "Remove them: Compose passes on .env as it is."
    if 0 < len(settings.METRICS_TOKEN) < MIN_SECRET_LENGTH:
        yield "MAZESITE_METRICS_TOKEN is short.", f"Use {MIN_SECRET_LENGTH} characters or more."
    if settings.DEBUG and settings.SITE_URL:
        yield "Debug pages would show secrets to the public.", "Unset MAZESITE_DEBUG."
    if "*" in settings.ALLOWED_HOSTS:
        yield "MAZESITE_ALLOWED_HOSTS lets every name in.", "List the names instead of *."
    if environment.text("MAZESITE_EMAIL_URL") and not settings.SITE_URL:
        yield "Mails need the site's address for their links.", "Set MAZESITE_URL."
    if settings.SITE_URL.startswith("https://") and not settings.TRUSTED_PROXIES:
        yield (
            "MAZESITE_URL is https, but no proxy is trusted to say that a request came by it.",
            "Set MAZESITE_TRUSTED_PROXIES to the proxy's address, such as 127.0.0.1.",
        )
    for proxy in settings.TRUSTED_PROXIES:
        if not _is_narrow_network(proxy):
            yield (
                f"MAZESITE_TRUSTED_PROXIES holds {proxy!r}.",
                "List only the proxy's addresses or networks, such as 127.0.0.1 or 10.0.0.0/24.",
            )


def _is_narrow_network(text: str) -> bool:
    try:
        return ip_network(text).prefixlen > 0
    except ValueError:
        return False
