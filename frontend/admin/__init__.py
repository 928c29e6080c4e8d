"""The admin: editors for layouts and tile sets, and moderation of players, matches and lobbies."""

from django.conf import settings
from django.contrib import admin
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from frontend.admin import (
    designs,
    gallery,
    invitations,
    lobbies,
    matches,
    players,
    reports,
    reviews,
    site_profile,
)
from frontend.admin.login import AdminLoginForm

__all__ = [
    "designs",
    "gallery",
    "invitations",
    "lobbies",
    "matches",
    "players",
    "reports",
    "reviews",
    "site_profile",
]


def _heading() -> str:
    return _("%s admin") % settings.SITE_NAME


admin.site.site_header = admin.site.site_title = lazy(_heading, str)()
admin.site.index_title = _("What would you like to do?")
admin.site.enable_nav_sidebar = False  # the editor needs the width
admin.site.login_form = AdminLoginForm
