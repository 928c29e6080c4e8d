"""The editor's page, and the requests that its script makes. Each posts the whole drawing."""

from typing import Any, Final

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from msgspec.structs import replace

from frontend.designs.base import DesignView
from frontend.designs.pictures import comparison
from frontend.form_actions import whole_number
from games.accounts.limits import LimitReachedError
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


class DrawingRequest(DesignView):
    """Its refusals are JSON, with a `message` to show."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return super().dispatch(request, *args, **kwargs)
        except RefusedError as error:
            return answer(400, message=str(error))
        except LimitReachedError as error:
            if "text/html" in request.headers.get("Accept", ""):
                raise  # it gets the site's page
            return answer(429, message=str(error))

    def drawing(self) -> Any:
        self.place.spend("design_checks")
        return self.workshop.read_draft(self.request.POST.get("drawing", ""))

    def standing(self, design: MazeLayout | TileSet) -> dict[str, Any]:
        """What the editor shows of the stored design."""
        context = {
            "design": design,
            "versions": design.versions.defer("content").order_by("-number"),
            "export_url": self.place.url("export", design.pk),
            "play_url": play_url(design),
        }
        versions = render_to_string("designs/_versions.html", context)
        # Stripping also makes plain text of a SafeString, which msgspec cannot encode.
        status = status_of(design).strip()
        if design.current and design.by_player:
            link = '<a href="{}">{}</a>'
            status = " ".join([status, format_html(link, design.get_absolute_url(), _("Share"))])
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
            "backupKey": f"draft:{self.player.pk}:{self.workshop.column}:{design.pk}:{design.slug}",
        }
        return self.page(
            f"{self.workshop.column}.html",
            design.title,
            design=design,
            start=msgspec.to_builtins(start),
            limits=LAYOUT_LIMITS,
            may_delete=self.place.may("delete", design),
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
    """Answers 409 with a `question` when the sender must choose first.

    Only storing takes a lock, since on SQLite moves would wait for the checks and the merge.
    """

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        revision, publish = whole_number(request.POST.get("revision")), "publish" in request.POST
        if revision is None:
            raise RefusedError(_("The request does not say which revision it changes."))
        drawing, design = self.drawing(), self.design()
        is_asked = "new_boards" in request.POST or design.by_player  # which has no leaderboards
        if publish and design.revision == revision and not is_asked:
            self.workshop.require_playable(drawing, design.slug)
            if self.workshop.changes_boards(design, drawing):
                warning = _(
                    "This plays differently from the last version, so its leaderboards start "
                    "empty. The old ones stay readable, under Versions."
                )
                return answer(409, message=warning, question={"about": "boards"})
        try:
            saved = self.workshop.save(design, drawing, revision, self.player, publish=publish)
        except ConflictError as conflict:
            return self._merge(conflict.design, drawing, revision)
        if publish:
            message = _("Published as version %(number)d.") % {"number": saved.current.number}
        else:
            message = _("Draft saved.")
        if saved.revision != design.revision:
            self.place.log(saved, message)
        return answer(message=message, standing=self.standing(saved))

    def _merge(self, design: Any, drawing: Any, revision: int) -> HttpResponse:
        """Never publishes, since the sender has not seen the result."""
        asked = self.request.POST
        # A choice holds only for the clashes that its maker was shown.
        prefer = asked.get("prefer") if whole_number(asked.get("seen")) == design.revision else None
        merged, clashes = self.workshop.merged(
            design, drawing, revision, theirs_wins=prefer == "theirs"
        )
        if clashes and prefer not in ("mine", "theirs"):
            theirs = self.workshop.working_copy(design)
            sides = comparison(self.workshop, drawing, theirs, (_("Mine"), _("Theirs")), clashes)
            question = {"about": "clash", "revision": design.revision, "sides": sides.strip()}
            message = describe_conflict(design)
            return answer(409, message=message, revision=design.revision, question=question)
        message = _("Draft saved. %(who)s changed this at %(when)s UTC, and the two are merged.")
        if "publish" in asked:
            message = _(
                "Not published yet: %(who)s changed this at %(when)s UTC. "
                "The two are merged and saved. Look it over, and publish again."
            )
        message %= _last_change(design)
        try:
            saved = self.workshop.save(design, merged, design.revision, self.player)
        except ConflictError as conflict:  # a third has saved meanwhile
            return self._merge(conflict.design, drawing, revision)
        self.place.log(saved, _("Draft merged and saved."))
        return answer(message=message, merged=merged, standing=self.standing(saved))


def describe_conflict(design: MazeLayout | TileSet) -> str:
    return _("Not saved: %(who)s changed this at %(when)s UTC, after you opened it.") % (
        _last_change(design)
    )


def _last_change(design: MazeLayout | TileSet) -> dict[str, Any]:
    return {
        "who": design.edited_by or _("an import or an upgrade"),
        "when": date_format(design.edited_at, "H:i"),
    }


class CopyView(DrawingRequest):
    permission = "add"

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        drawing = self.drawing()
        title = _("Copy of %(title)s") % {"title": drawing.title}
        copy = self.place.create(replace(drawing, title=title[:MAX_TITLE_LENGTH].strip()))
        self.workshop.keep_credit(copy, self.place.designs().filter(pk=pk).first())
        self.place.log(copy, _("Created."), is_new=True)
        return answer(url=self.place.url("change", copy.pk))


class GenerateView(DrawingRequest):
    def post(self, request: HttpRequest) -> HttpResponse:
        return answer(drawing=LAYOUTS.generate_like(self.drawing()))
