"""Actions that ask for a reason first, which the people concerned will read."""

from collections.abc import Callable
from typing import Any, Final

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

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


def act_with_reason(
    admin: ModelAdmin[Any],
    request: HttpRequest,
    targets: list[Any],
    act: Callable[..., str],
    *,
    verb: StrOrPromise,
    effect: StrOrPromise,
    form_class: type[ReasonForm] = ReasonForm,
) -> HttpResponse | None:
    """Shows the form. Once it is filled in, calls `act` with each target and the form's fields.

    `act` gives what it did, in words for the moderator and the log, or raises a refusal.
    """
    if not targets:
        return None
    form = form_class(request.POST if "reason" in request.POST else None, label_suffix="")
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
    context = {
        "title": verb,
        "effect": effect,
        "targets": targets,
        "form": form,
        "opts": admin.opts,
    }
    context |= admin.admin_site.each_context(request)
    return TemplateResponse(request, "admin/reason.html", context)


def _back(admin: ModelAdmin[Any], request: HttpRequest, targets: list[Any]) -> HttpResponse | None:
    """To the page that the action began on. With None, Django shows the list."""
    if not request.POST.get("from_form"):
        return None
    name = f"admin:{admin.opts.app_label}_{admin.opts.model_name}_change"
    return redirect(reverse(name, args=[targets[0].pk]))
