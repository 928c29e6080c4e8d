"""Import, with a preview before anything is stored, and export."""

import dataclasses
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from frontend.designs.base import DesignView, Place
from frontend.designs.creating import NamingForm
from frontend.designs.editor import DrawingRequest, describe_conflict, stored_drawing
from frontend.designs.pictures import picture_json
from frontend.form_actions import whole_number
from games.designs.formats.text import (
    MAX_FILE_BYTES,
    MAX_TITLE_LENGTH,
    Reading,
    RefusedError,
    code_page_note,
)
from games.designs.formats.tile_sets import tile_set_schema
from games.designs.workshop import ConflictError, problems_in_words


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Choose a file"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=_("Or paste it here"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false"}),
    )
    into = forms.ModelChoiceField[Any](
        None, label=_("Import it as"), required=False, empty_label=_("Something new")
    )

    def __init__(self, place: Place, *args: Any) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        self.workshop = place.workshop
        into: Any = self.fields["into"]
        into.queryset = place.menu().defer("draft")
        into.label_from_instance = lambda design: _("The next draft of %s") % design

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Either choose a file or paste one."))
        content = file.read(MAX_FILE_BYTES + 1) if file else text.encode(errors="replace")
        try:
            reading = self.workshop.interpret(content)
        except RefusedError as error:
            raise forms.ValidationError(str(error)) from error
        note = code_page_note(content, reading.drawing.title)
        return self.cleaned_data | {"reading": dataclasses.replace(reading, code_page_note=note)}


class ImportView(DrawingRequest):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._ask(UploadForm(self.place))

    def post(self, request: HttpRequest) -> HttpResponse:
        if "drawing" in request.POST:
            return self._confirm(request)
        self.place.spend("imports")
        form = UploadForm(self.place, request.POST, request.FILES)
        if not form.is_valid():
            return self._ask(form)
        reading, into = form.cleaned_data["reading"], form.cleaned_data["into"]
        name = Path(file.name or "").stem if (file := request.FILES.get("file")) else ""
        title = reading.drawing.title or (into.title if into else name[:MAX_TITLE_LENGTH])
        return self._preview(reading, into, NamingForm(self.place, initial={"title": title}))

    def _ask(self, form: UploadForm) -> HttpResponse:
        title = gettext("Import a file")
        return self.page("import.html", title, form=form, max_bytes=MAX_FILE_BYTES)

    def _preview(self, reading: Reading[Any], into: Any, form: NamingForm) -> HttpResponse:
        drawing = reading.drawing
        if into:
            form.fields.pop("slug", None)
        return self.page(
            "preview.html",
            gettext("Is this right?"),
            form=form,
            into=into,
            drawing=drawing,
            drawing_json=self.workshop.as_json(drawing),
            reading=reading,
            swapped_json=reading.swapped and self.workshop.as_json(reading.swapped),
            lacks_goal=self.workshop.lacks_goal(drawing),
            empties_board=into and self.workshop.changes_boards(into, drawing),
            picture=picture_json(self.workshop, drawing),
            problems=problems_in_words(self.workshop.problems(drawing, into.slug if into else "")),
        )

    def _confirm(self, request: HttpRequest) -> HttpResponse:
        drawing, form = self.drawing(), NamingForm(self.place, request.POST)
        into = self.place.designs().filter(pk=whole_number(request.POST.get("into"))).first()
        swapped = request.POST.get("swapped")
        reading = Reading(drawing, self.workshop.read_draft(swapped) if swapped else None)
        if "swap" in request.POST and reading.swapped:
            turned = Reading(reading.swapped, drawing, key=gettext("Walls and paths are swapped."))
            return self._preview(turned, into, NamingForm(self.place, initial=request.POST.dict()))
        if not form.is_valid():
            return self._preview(reading, into, form)
        drawing = replace(drawing, title=form.cleaned_data["title"])
        try:
            design = self._store(drawing, into, form.cleaned_data.get("slug", ""))
        except ConflictError as conflict:
            form.add_error(None, describe_conflict(conflict.design))
            return self._preview(reading, conflict.design, form)
        except RefusedError as error:
            form.add_error(None, str(error))
            return self._preview(reading, into, form)
        done = _("Imported and published.") if "publish" in request.POST else _("Imported.")
        self.place.log(design, str(done))
        messages.success(request, done)
        return redirect(self.place.url("change", design.pk))

    def _store(self, drawing: Any, into: Any, slug: str) -> Any:
        publish = "publish" in self.request.POST
        if into is None:
            self.require("add")
            return self.place.create(drawing, slug, publish=publish)
        self.require("change", into)
        revision = whole_number(self.request.POST.get("revision")) or 0
        return self.workshop.save(into, drawing, revision, self.player, publish=publish)


class ExportView(DrawingRequest):
    """Gives what is stored, or to the editor, what it posts."""

    permission = "view"

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        design = self.design()
        return self._file(design.slug, stored_drawing(self, design))

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Looks up no design, so that a drawing can be saved after somebody has deleted it."""
        drawing = self.drawing()
        return self._file(slugify(drawing.title, allow_unicode=True) or "drawing", drawing)

    def _file(self, slug: str, drawing: Any) -> HttpResponse:
        name = content_disposition_header(True, f"{slug}.{self.workshop.extension}")
        return HttpResponse(
            self.workshop.write_file(drawing),
            content_type="text/plain; charset=utf-8",
            headers={"Content-Disposition": name},
        )


class SchemaView(DesignView):
    permission = "view"

    def get(self, request: HttpRequest) -> HttpResponse:
        return JsonResponse(tile_set_schema(), json_dumps_params={"indent": 2})
