"""What a password must be."""

from typing import Any

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django's own message has no Arabic or Chinese."""

    def get_error_message(self) -> str:
        return _("This password is too short. Use %d characters or more.") % self.min_length


class OwnAddressValidator:
    def validate(self, password: str, user: Any = None) -> None:
        if user and user.email and password.strip().casefold() == user.email.casefold():
            raise ValidationError(self.get_help_text(), code="password_is_address")

    def get_help_text(self) -> str:
        return _("Your password and your email address must not be the same.")
