"""What a password must be."""

from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django's own message has no Arabic or Chinese."""

    def get_error_message(self) -> str:
        return _("This password is too short. Use %d characters or more.") % self.min_length
