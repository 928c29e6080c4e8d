"""The editor's page, and the requests that its script makes. Each posts the whole drawing."""

from typing import Any, Final

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.admin.base import DesignView
from games.designs.formats.text import MAX_TITLE_LENGTH, RefusedError
from games.designs.layouts import LAYOUTS
from games.designs.workshop import ConflictError
from games.models import MazeLayout, TileSet
from games.rules.magic_maze.geometry import DOOR_SQUARES
from games.rules.magic_maze.tiles import MAX_TILES
from games.rules.maze import checks

LAYOUT_LIMITS: Final = {
    "min_side": checks.MIN_SIDE,
    "max_side": checks.MAX_SIDE,
    "max_step_limit": checks.MAX_STEP_LIMIT,
}


def status_of(design: MazeLayout | TileSet) -> str:
    if design.current:
        badges = [("live", _("Published, version %(number)d") % {"number": design.current.number})]
    else:
        badges = [("off", _("Not published"))]
    if design.current and design.draft:
        badges.append(("draft", _("Has a newer draft")))
    return format_html_join(" ", '<span class="badge {}">{}</span>', badges)


def play_url(design: MazeLayout | TileSet) -> str | None:
    """Where anybody can play a published layout alone."""
    is_solo = isinstance(design, MazeLayout) and design.current
    return f"{reverse('maze')}?layout={design.slug}" if is_solo else None


def answer(status: int = 200, **fields: Any) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(fields), "application/json", status)


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


class DrawingRequest(DesignView):
    """Its refusals are JSON, with a `message` to show."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        except RefusedError as error:
            return answer(400, message=str(error))

    def drawing(self) -> Any:
        return self.workshop.read_draft(self.request.POST.get("drawing", ""))

    def standing(self, design: MazeLayout | TileSet) -> dict[str, Any]:
        """What the editor shows of the stored design."""
        context = {
            "design": design,
            "versions": design.versions.defer("content").order_by("-number"),
            "export_url": self.admin.url("export", design.pk),
            "play_url": play_url(design),
        }
        versions = render_to_string("admin/designs/_versions.html", context)
        # Stripping also makes plain text of a SafeString, which msgspec cannot encode.
        status = status_of(design).strip()
        return {"revision": design.revision, "status": status, "versions": versions.strip()}


class EditorPage(DrawingRequest):
    permission = "view"

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        design = self.design()
        drawing = self.workshop.working_copy(design)
        start = {
            "drawing": drawing,
            "picture": self.workshop.picture(drawing),
            "standing": self.standing(design),
            "doors": list(DOOR_SQUARES.values()),
            "maxTiles": MAX_TILES,
            "backupKey": f"draft:{self.player.pk}:{self.admin.opts.model_name}:{design.slug}",
        }
        return self.page(
            self.admin.editor_template,
            design.title,
            design=design,
            start=msgspec.to_builtins(start),
            limits=LAYOUT_LIMITS,
            may_delete=self.admin.has_delete_permission(request, design),
        )


class PictureView(DrawingRequest):
    """Asked after each stroke of the brush, so it does no checking."""

    permission = "view"

    def post(self, request: HttpRequest) -> HttpResponse:
        return answer(**self.workshop.picture(self.drawing()))


class CheckView(DrawingRequest):
    permission = "view"

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        problems = [
            {"tile": problem.tile, "square": problem.square, "message": problem.message(_)}
            for problem in self.workshop.problems(self.drawing(), self.design().slug)
        ]
        return answer(problems=problems)


class DrawingView(DrawingRequest):
    """The stored working copy, or with `number`, a published version."""

    permission = "view"

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        design = self.design()
        return answer(drawing=stored_drawing(self, design), standing=self.standing(design))


def stored_drawing(view: DesignView, design: MazeLayout | TileSet) -> Any:
    if "number" not in view.request.GET:
        return view.workshop.working_copy(design)
    number = whole_number(view.request.GET["number"])
    return view.workshop.drawing_of(design, get_object_or_404(design.versions, number=number))


class SaveView(DrawingRequest):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        revision, publish = whole_number(request.POST.get("revision")), "publish" in request.POST
        if revision is None:
            raise RefusedError(_("The request does not say which revision it changes."))
        try:
            design = self.workshop.save(
                self.design(), self.drawing(), revision, self.player, publish=publish
            )
        except ConflictError as conflict:
            stored = conflict.design
            return answer(409, message=describe_conflict(stored), revision=stored.revision)
        if publish:
            message = _("Published as version %(number)d.") % {"number": design.current.number}
        else:
            message = _("Draft saved.")
        self.admin.log_change(request, design, message)
        return answer(message=message, standing=self.standing(design))


def describe_conflict(design: MazeLayout | TileSet) -> str:
    return _("Not saved: %(who)s changed this at %(when)s UTC, after you opened it.") % {
        "who": design.edited_by or _("an import or an upgrade"),
        "when": date_format(design.edited_at, "H:i"),
    }


class CopyView(DrawingRequest):
    permission = "add"

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        drawing = self.drawing()
        title = _("Copy of %(title)s") % {"title": drawing.title}
        copy = self.workshop.create(
            replace(drawing, title=title[:MAX_TITLE_LENGTH].strip()), "", self.player
        )
        self.admin.log_addition(request, copy, _("Created."))
        return answer(url=self.admin.url("change", copy.pk))


class GenerateView(DrawingRequest):
    def post(self, request: HttpRequest) -> HttpResponse:
        return answer(drawing=LAYOUTS.generate_like(self.drawing()))
