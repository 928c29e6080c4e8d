"""Makes logging in at the admin do what logging in at the site does."""

from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest

from frontend.guests import merge_guest
from games.accounts import limits, logins
from games.matches.access import current_player


class AdminLoginForm(AdminAuthenticationForm):
    request: HttpRequest

    def clean_username(self) -> str:
        return logins.current_name(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        """The admin's view has no other hook between checking the password and logging in."""
        limits.spend("logins", limits.address_of(self.request))
        cleaned = super().clean()
        before, account = current_player(self.request), self.get_user()
        if account and before and before.is_guest and before != account:
            merge_guest(before, account)
        return cleaned
