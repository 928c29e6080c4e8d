"""Forms for accounts."""

import logging
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from frontend.middleware import bans
from games.accounts import admin_mail, limits, logins, moderation, names, notices
from games.accounts.passwords import OwnAddressValidator
from games.models import Player

logger = logging.getLogger(__name__)

MOST_NEWS = 10
PASSWORD_HELP = _("At least 8 characters, and not a common password.")
EMAIL_HELP = _("Used only to reset your password. Nobody else sees it.")
MAIL_REFUSED = _(
    "The mail server refused the mail. Check the address, or ask whoever runs this site."
)
NO_ACCOUNT = "frontend/accounts/password_reset_no_account.txt"


class SignUpForm(auth_forms.BaseUserCreationForm[Player]):
    """With a guest as its instance, it turns that guest into an account."""

    class Meta:
        model = Player
        fields = ["username", "email"]
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"email": _("Email (optional)")}
        help_texts = {"email": EMAIL_HELP}

    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""
        self.fields["password2"].label = _("Password again")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        names.refuse_unfit(name)
        return name

    def validate_password_for_user(self, user: Player, password_field_name: str = "") -> None:
        """Says what is wrong with a password beside it. Django would, beside its repetition."""
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]


class OwnPassword(forms.Form):
    """For a form that asks its `instance` to prove who they are."""

    instance: Player
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        if not self.instance.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))


class ConfirmPasswordForm(OwnPassword):
    """Asks nothing of a guest, or of an account that logs in through a provider."""

    def __init__(self, player: Player, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.instance = player
        if not player.has_usable_password():
            del self.fields["password"]


class EmailForm(OwnPassword, forms.ModelForm[Player]):
    """Asks for the password, since whoever sets the address can take the account."""

    class Meta:
        model = Player
        fields = ["email"]
        labels = {"email": _("Email (optional)")}
        help_texts = {"email": EMAIL_HELP}

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        OwnAddressValidator().validate(self["password"].data or "", Player(email=address))
        return address


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": _("Wrong name or password.")
    }

    has_former_name = False

    def clean_username(self) -> str:
        name = logins.current_name(self.cleaned_data["username"])
        self.has_former_name = name != self.cleaned_data["username"]
        return name

    def clean(self) -> dict[str, Any]:
        moderation.lift_ended_bans()
        return super().clean()

    def get_invalid_login_error(self) -> ValidationError:
        banned = logins.banned_player(self.cleaned_data["username"], self.cleaned_data["password"])
        if banned is None:
            return super().get_invalid_login_error()
        bans.remember(self.request, banned)
        ban = moderation.explain_ban(banned)
        news = [str(notice) for notice in notices.take(banned.pk, MOST_NEWS)]
        return ValidationError([ban, *(each for each in news if each != ban)])


class ResetForm(auth_forms.PasswordResetForm):
    """Any address gets a mail, so that the mail server's answer tells nothing about accounts."""

    def save(self, **options: Any) -> None:  # type: ignore[override]
        """Raises `ValidationError` if no mail went out."""
        address = self.cleaned_data["email"]
        limits.spend("reset_mails", salted_hmac("reset", address.casefold()).hexdigest())
        if any(self.get_users(address)):
            super().save(**options)
        elif admin_mail.sends_mail():
            context = options["extra_email_context"] or {"domain": options["request"].get_host()}
            self.send_mail(options["subject_template_name"], NO_ACCOUNT, context, None, address)

    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: Any, sender: str | None, to: str, **_html: Any
    ) -> None:
        """Django's own hides a failure."""
        title = render_to_string(subject, context).strip()
        try:
            admin_mail.send(title, render_to_string(body, context), to)
        except (SMTPSenderRefused, SMTPRecipientsRefused, SMTPDataError) as error:
            logger.error("A mail was refused. Check MAZESITE_EMAIL_FROM: %r", error)
            raise ValidationError(MAIL_REFUSED) from error
        except OSError as error:
            logger.error("Cannot send mail. Check MAZESITE_EMAIL_URL: %r", error)
            raise ValidationError(_("The site cannot send mail just now. Try later.")) from error


class ShortPasswordHelp(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class PasswordChangeForm(ShortPasswordHelp, auth_forms.PasswordChangeForm):
    pass


class NewPasswordForm(ShortPasswordHelp, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    pass
