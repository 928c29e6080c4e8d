"""Every saved revision of a design, with a picture of what it changed, and the way back to it."""

from itertools import zip_longest
from typing import Any, Final

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from frontend.designs.editor import DrawingRequest
from frontend.designs.pictures import comparison, picture_json
from frontend.form_actions import whole_number

PER_PAGE: Final = 10


class RevisionsView(DrawingRequest):
    permission = "view"

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        design = self.design()
        page = Paginator(design.revisions.all(), PER_PAGE).get_page(request.GET.get("page"))
        # One more than is shown, to compare the last with.
        revisions = list(design.revisions.all()[(page.number - 1) * PER_PAGE :][: PER_PAGE + 1])
        drawings = [self.workshop.read_draft(each.content) for each in revisions]
        now = self.workshop.working_copy(design)
        rows = [
            self._row(revision, drawing, before) | {"is_current": drawing == now}
            for revision, drawing, before in zip_longest(revisions, drawings, drawings[1:])
        ]
        return self.page(
            "revisions.html",
            _("Revisions of “%(title)s”") % {"title": design.title},
            design=design,
            page=page,
            rows=rows[:PER_PAGE],
            may_restore=self.place.may("change", design),
        )

    def _row(self, revision: Any, drawing: Any, before: Any) -> dict[str, Any]:
        if before is None:
            return {"revision": revision, "picture": picture_json(self.workshop, drawing)}
        sides = comparison(self.workshop, before, drawing, (_("Before"), _("After")))
        return {"revision": revision, "comparison": sides, "is_same": before == drawing}

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        design = self.design()
        self.require("change", design)
        revision = get_object_or_404(
            design.revisions, number=whole_number(request.POST.get("number"))
        )
        self.workshop.restore(design, revision.number, self.player)
        done = _("Revision %(number)d is the draft again. What it replaced is kept as a revision.")
        self.place.log(design, done % {"number": revision.number})
        messages.success(request, done % {"number": revision.number})
        return redirect(self.place.url("change", design.pk))
