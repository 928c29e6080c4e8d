"""Actions that ask for a reason first, which the people concerned will read."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from frontend.admin.bases import admin_page, admin_url
from games.designs.formats.text import RefusedError, tidy_name

MAX_REASON_LENGTH: Final = 200


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        help_text=_("The people concerned will read this."),
        widget=forms.TextInput({"dir": "auto"}),
    )

    def clean_reason(self) -> str:
        reason = tidy_name(self.cleaned_data["reason"])
        if self.fields["reason"].required and not reason:
            raise ValidationError(_("Give a reason."))
        return reason


class ReasonAdmin(ModelAdmin[Any]):
    """Gives the form an address. As the answer to a POST, Back could not show it again."""

    asking_actions: Sequence[str] = ()  # those that call `act_with_reason`

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_ask"
        return [path("ask/", self.admin_site.admin_view(self.ask), name=name), *super().get_urls()]

    def ask(self, request: HttpRequest) -> HttpResponse:
        name, actions = request.GET.get("action", ""), self.get_actions(request)
        if name not in self.asking_actions or name not in actions:
            raise PermissionDenied
        try:
            chosen = self.get_queryset(request).filter(pk__in=request.GET.getlist("id"))
        except ValueError:
            chosen = self.get_queryset(request).none()
        return getattr(self, name)(request, chosen) or redirect(admin_url(self, "changelist"))


def act_with_reason(
    admin: ModelAdmin[Any],
    request: HttpRequest,
    targets: list[Any],
    act: Callable[..., str],
    *,
    verb: StrOrPromise,
    effect: StrOrPromise,
    form_class: type[ReasonForm] = ReasonForm,
    **form_options: Any,
) -> HttpResponse | None:
    """Shows the form. Once it is filled in, calls `act` with each target and the form's fields.

    `act` gives what it did, in words for the moderator and the log, or raises a refusal.
    """
    if not targets:
        return None
    if request.method == "POST" and "reason" not in request.POST:
        query = [(name, request.POST.get(name, "")) for name in ("action", "from_form")]
        query += [("id", target.pk) for target in targets]
        return redirect(f"{admin_url(admin, 'ask')}?{urlencode(query)}")
    form = form_class(request.POST or None, label_suffix="", **form_options)
    if form.is_valid():
        for target in targets:
            try:
                with transaction.atomic():
                    done = act(target, **form.cleaned_data)
                    admin.log_change(request, target, " ".join([done, form.cleaned_data["reason"]]))
            except (ValidationError, RefusedError) as error:
                form.add_error(None, getattr(error, "messages", [str(error)]))
            else:
                messages.success(request, done)
    if form.is_valid() or (form.non_field_errors() and len(targets) > 1):
        for refusal in form.non_field_errors():
            messages.error(request, str(refusal))
        return _back(admin, request, targets)
    context = {"title": verb, "effect": effect, "targets": targets, "form": form}
    return admin_page(admin, request, "reason.html", **context)


def _back(admin: ModelAdmin[Any], request: HttpRequest, targets: list[Any]) -> HttpResponse | None:
    """To the page that the action began on. With None, Django shows the list."""
    is_from_form = request.GET.get("from_form") or request.POST.get("from_form")
    return redirect(admin_url(admin, "change", targets[0].pk)) if is_from_form else None
