"""Forms for tokens, and for deleting an account."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.forms.accounts import ConfirmPasswordForm
from games.models import Player


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60, required=False)


class DeleteAccountForm(ConfirmPasswordForm):
    whose = forms.CharField(widget=forms.HiddenInput)
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(player, data, initial={"whose": player.username})
