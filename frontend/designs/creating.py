"""The page that begins a layout or a tile set, as a copy or from nothing."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from frontend.designs.base import DesignView, Place
from games.designs.formats.text import MAX_TITLE_LENGTH, RefusedError, tidy_name
from games.designs.workshop import MAX_SLUG_LENGTH


class NamingForm(forms.Form):
    title = forms.CharField(
        label=_("Title"), max_length=MAX_TITLE_LENGTH, help_text=_("What players will see.")
    )
    slug = forms.SlugField(
        label=_("Slug (optional)"),
        max_length=MAX_SLUG_LENGTH,
        required=False,
        help_text=_("Its fixed name in addresses and commands. Left empty, it follows the title."),
    )

    def __init__(self, place: Place, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""
        self.workshop = place.workshop
        if place.is_for_players:
            del self.fields["slug"]

    def clean_title(self) -> str:
        if title := tidy_name(self.cleaned_data["title"])[:MAX_TITLE_LENGTH]:
            return title
        raise forms.ValidationError(_("A title needs some visible text."))

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if self.workshop.model.objects.filter(slug=slug).exists():
            raise forms.ValidationError(_("That slug is taken."))
        return slug


class NewForm(NamingForm):
    source = forms.ChoiceField(label=_("Begin with"))
    field_order = ["title", "source", "slug"]

    def __init__(self, place: Place, *args: Any, **options: Any) -> None:
        super().__init__(place, *args, **options)
        copy = gettext("A copy of %(title)s")
        designs = place.menu().values_list("pk", "title")
        copies = [(pk, copy % {"title": title}) for pk, title in designs]
        self.fields["source"].choices = [*copies, *self.workshop.blanks().items()]  # type: ignore[attr-defined]
        self.fields["title"].widget.attrs["autofocus"] = True

    @cached_property
    def original(self) -> Any:
        """The design to copy, if any."""
        source, workshop = self.cleaned_data["source"], self.workshop
        return None if source in workshop.blanks() else workshop.model.objects.get(pk=source)

    def drawing(self) -> Any:
        if self.original:
            drawing = self.workshop.working_copy(self.original)
        else:
            drawing = self.workshop.begin(self.cleaned_data["source"])
        return replace(drawing, title=self.cleaned_data["title"])


class NewView(DesignView):
    permission = "add"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(NewForm(self.place, initial={"source": request.GET.get("source")}))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = NewForm(self.place, request.POST)
        if not form.is_valid():
            return self._show(form)
        self.place.spend("design_checks")
        try:
            design = self.place.create(form.drawing(), form.cleaned_data.get("slug", ""))
        except RefusedError as error:
            form.add_error(None, str(error))
            return self._show(form)
        self.workshop.keep_credit(design, form.original)
        self.place.log(design, gettext("Created."), is_new=True)
        return redirect(self.place.url("change", design.pk))

    def _show(self, form: NewForm) -> HttpResponse:
        return self.page("new.html", gettext("New design"), form=form)
