"""The designs that wait for a moderator: those that ask to be in the gallery, and reported ones."""

from typing import Any, Final

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from frontend.admin.bases import OnePageAdmin, admin_page
from frontend.admin.designs import withdraw_and_tell
from frontend.admin.moderating import ReasonForm
from frontend.designs.pictures import picture_json
from frontend.designs.workshop import WORKSHOPS
from frontend.form_actions import whole_number
from games.designs import gallery
from games.models import Exhibit, Player

SHOWN: Final = 20
REPORTS_SHOWN: Final = 20


@admin.register(Exhibit)
class GalleryAdmin(OnePageAdmin):
    permission = "games.moderate_gallery"

    def page(self, request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            self._decide(request)
            return redirect("admin:games_exhibit_changelist")
        one = whole_number(request.GET.get("exhibit"))
        exhibits = _by_players().filter(pk=one) if one else gallery.for_moderators()
        rows = [_row(each) for each in exhibits.with_designs().order_by("pk")[:SHOWN]]
        return admin_page(self, request, "gallery.html", title=_("Gallery"), rows=rows)

    @transaction.atomic
    def _decide(self, request: HttpRequest) -> None:
        asked, form = request.POST, ReasonForm(request.POST)
        exhibit = get_object_or_404(_by_players(), pk=whole_number(asked.get("exhibit")))
        design, verb = exhibit.design, asked.get("do")
        if verb == "agree":
            if not gallery.agree(exhibit, asked.get("seen", "")):
                messages.error(request, _("“%s” has changed meanwhile. Look again.") % design)
                return
            done = _("“%s” is in the gallery.")
        elif verb == "dismiss":
            done = _("The reports of “%s” are dismissed.")
        elif not form.is_valid():
            messages.error(request, _("Give a reason."))
            return
        elif verb == "withdraw":
            assert isinstance(request.user, Player)
            withdraw_and_tell(design, request.user, form.cleaned_data["reason"])
            done = _("“%s” is withdrawn.")
        else:
            gallery.take_out(exhibit)
            text = gettext_noop(
                "“%(title)s” stays out of the gallery, but its link works. Reason: %(why)s"
            )
            gallery.tell_maker(design, text, why=form.cleaned_data["reason"])
            done = _("“%s” stays out of the gallery.")
        # Only those that the page showed: a later one is still to be read.
        exhibit.reports.filter(pk__in=map(whole_number, asked.getlist("report"))).delete()
        self.log_change(request, design, done % design)
        messages.success(request, done % design)


def _by_players() -> Any:
    return Exhibit.objects.exclude(layout__by_player=False).exclude(tile_set__by_player=False)


def _row(exhibit: Exhibit) -> dict[str, Any]:
    design: Any = exhibit.design
    workshop = WORKSHOPS[design.column]
    version = design.current or design.versions.latest("number")
    return {
        "exhibit": exhibit,
        "design": design,
        "picture": picture_json(workshop, workshop.drawing_of(design, version)),
        "reports": exhibit.reports.select_related("reporter").order_by("pk")[:REPORTS_SHOWN],
    }
