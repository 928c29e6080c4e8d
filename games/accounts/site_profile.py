"""This worker's copy of the site's profile. A timer renews it, so that no page has to ask."""

from typing import Final

from django.conf import settings

from games.models import SiteProfile

REFRESH_EVERY_S: Final = 5

_current = SiteProfile()


def current() -> SiteProfile:
    return _current


def refresh() -> SiteProfile:
    global _current
    _current = SiteProfile.load()
    return _current


def contact() -> str:
    return _current.contact or settings.CONTACT
