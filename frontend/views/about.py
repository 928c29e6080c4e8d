"""Who runs the site, what it stores, and what search engines may read."""

from datetime import timedelta
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from frontend.middleware.robots import INDEXED
from games.accounts import admin_mail, limits, notices, site_profile
from lobbies.parties import site_access
from lobbies.upkeep import tidying

# They draw a link's preview in a chat, and keep no index.
PREVIEWERS: Final = ("Twitterbot", "facebookexternalhit", "LinkedInBot", "Discordbot", "Slackbot")


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {"profile": site_profile.refresh(), "contact": site_profile.contact()}
    return render(
        request, "frontend/about.html", context | {"for_members": site_access.is_for_members()}
    )


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    spans = {
        "guest": timedelta(days=settings.KEEP_GUESTS_DAYS),
        "idle_guest": timedelta(days=settings.KEEP_GUESTS_WITH_NO_RESULT_DAYS),
        "chat": tidying.KEEP,
        "party": tidying.KEEP_PARTIES,
        "notice": notices.KEEP,
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "address": timedelta(seconds=max(limits.WINDOW_S.values())),
        "wrong_password": settings.AXES_COOLOFF_TIME,
        "upgrade_backup": settings.KEEP_UPGRADE_BACKUPS,
    }
    context = {
        "kept": {name: _in_words(span) for name, span in spans.items()},
        "backups": settings.KEEP_BACKUPS,
        "provider": settings.OIDC_NAME,
        "for_members": site_access.is_for_members(),
        "sends_mail": admin_mail.sends_mail(),
        "profile": site_profile.refresh(),
        "contact": site_profile.contact(),
    }
    return render(request, "frontend/privacy.html", context)


def _in_words(span: timedelta) -> str:
    """Django's `timesince` would round 45 days to a month."""
    if span.seconds:
        count = span // timedelta(minutes=1)
        return ngettext("%(count)d minute", "%(count)d minutes", count) % {"count": count}
    return ngettext("%(count)d day", "%(count)d days", span.days) % {"count": span.days}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        *(f"User-agent: {name}" for name in PREVIEWERS),
        "Allow: /",
        "",
        "User-agent: *",
        *(f"Allow: {path}$" for path in INDEXED),
        *(f"Allow: {folder}" for folder in ("/static/", "/icons/", "/previews/")),
        "Disallow: /",
    ]
    return HttpResponse("\n".join(lines) + "\n", "text/plain")
