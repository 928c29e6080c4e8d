"""The forms for reporting a player, and a result."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.report import Report


class NoteForm(forms.Form):
    note = forms.CharField(
        label=_("Anything to add? (optional)"),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class ReportForm(NoteForm):
    reason = forms.ChoiceField(
        label=_("What happened?"), choices=[("", _("Choose one")), *Report.Reason.choices]
    )
    block = forms.BooleanField(label=_("Block them too"), required=False)
    field_order = ["reason", "note"]


class ResultReportForm(NoteForm):
    field_order = ["player", "note"]

    def __init__(self, players: Sequence[Player], data: Any, first: str) -> None:
        super().__init__(data, initial={"player": first})
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Whose result is it?"),
            choices=[(each.username, each.name) for each in players],
            coerce={each.username: each for each in players}.get,
        )
        self.order_fields(self.field_order)
