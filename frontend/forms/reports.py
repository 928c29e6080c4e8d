"""The form for reporting a player."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.report import Report


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What happened?"), choices=[("", _("Choose one")), *Report.Reason.choices]
    )
    note = forms.CharField(
        label=_("Anything to add? (optional)"),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    block = forms.BooleanField(label=_("Block them too"), required=False)
