"""The admin: editors for layouts and tile sets, and moderation of players and matches."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin import designs, matches, players, reports

__all__ = ["designs", "matches", "players", "reports"]

admin.site.site_header = admin.site.site_title = _("Mazesite admin")
admin.site.index_title = _("What would you like to do?")
admin.site.enable_nav_sidebar = False  # the editor needs the width
