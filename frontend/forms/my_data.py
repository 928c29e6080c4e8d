"""Forms for tokens, and for deleting an account."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Player


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60, required=False)


class DeleteAccountForm(forms.Form):
    """A guest has no password, and is asked only to confirm."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        self.player = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.player.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        return password
