"""Makes logging in at the admin do what logging in at the site does."""

from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest

from frontend.guests import before_login, next_page
from games.accounts import limits, logins


class AdminLoginForm(AdminAuthenticationForm):
    request: HttpRequest

    def clean_username(self) -> str:
        return logins.current_name(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        """The admin's view has no other hook between checking the password and logging in."""
        limits.spend("logins", limits.address_of(self.request))
        cleaned = super().clean()
        if account := self.get_user():
            before_login(self.request, account, next_page(self.request, "/admin/"))
        return cleaned
