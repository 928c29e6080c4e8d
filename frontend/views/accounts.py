"""Signing up, logging in and out, and passwords."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from frontend.forms import accounts as forms
from frontend.guests import BACKEND, RANKING_PATIENCE_S, before_login
from frontend.middleware import bans, site_access
from games.accounts import admin_mail, limits, names, sessions, site_profile
from games.matches.access import current_player
from games.models import Player
from games.results import revisions

View = Callable[..., Any]


def account_required(view: View) -> View:
    """Like `login_required`, but a guest is sent to sign up, and no copy outlasts a logout."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        player = current_player(request)
        if player is None or player.is_guest:
            return auth_views.redirect_to_login(request.path, "signup" if player else "login")
        return view(request, *args, **kwargs)

    return guarded


def tries_a_password(view: View) -> View:
    """Counts each POST against the limit on password checks, and keeps it out of error reports."""

    @wraps(view)
    @sensitive_post_parameters()
    def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST":
            limits.spend("logins", limits.address_of(request))
        return view(request, *args, **kwargs)

    return counted


@method_decorator(sensitive_post_parameters(), name="dispatch")
class SignUpView(auth_views.RedirectURLMixin, FormView[forms.SignUpForm]):
    form_class = forms.SignUpForm
    template_name = "frontend/accounts/signup.html"
    next_page = "home"
    extra_context = {"provider": settings.OIDC_NAME}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        player = current_player(request)
        if player and not player.is_guest:
            return redirect("account")
        if player is None and request.method == "POST":
            bans.refuse_newcomer(request)
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        # A copy, or a refused name would show in the page's header.
        guest = Player.objects.filter(pk=self.request.user.pk or 0).first()
        is_named = guest and not guest.name.startswith("Guest-")
        initial = {"username": as_username(guest.name) if guest and is_named else ""}
        return super().get_form_kwargs() | {"instance": guest, "initial": initial}

    def form_invalid(self, form: forms.SignUpForm) -> HttpResponse:
        limits.spend("signups", limits.address_of(self.request))
        return super().form_invalid(form)

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        if form.instance.pk is None:  # a guest has been counted
            limits.spend("signups", limits.address_of(self.request))
        player = form.save(commit=False)
        player.is_guest = False
        try:
            player.claim_name()
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        revisions.rank_wins_as_guest(player, RANKING_PATIENCE_S)
        login(self.request, player, BACKEND)
        return redirect(self.get_success_url())


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    request.session[site_access.INVITATION] = key
    if site_access.may_sign_up(request):
        return redirect("signup")
    messages.error(request, _("That invitation no longer works. Ask for a new one."))
    return redirect("login")


def as_username(name: str) -> str:
    return "".join(c for c in "_".join(name.split()) if c in names.PUNCTUATION or names.words_of(c))


@method_decorator(tries_a_password, name="dispatch")
class LoginView(auth_views.LoginView):
    form_class = forms.LoginForm
    template_name = "frontend/accounts/login.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            provider=settings.OIDC_NAME,
            may_sign_up=site_access.may_sign_up(self.request),
            **context,
        )

    def form_valid(self, form: Any) -> HttpResponse:
        if form.has_former_name:
            text = gettext("Your name is now %(name)s. Log in with that from now on.")
            messages.info(self.request, text % {"name": form.get_user().name})
        before_login(self.request, form.get_user(), self.get_success_url())
        return super().form_valid(form)


class LogoutView(auth_views.LogoutView):
    """A link leads to a button, since only a POST may log out."""

    http_method_names = ["get", "post"]
    template_name = "frontend/accounts/logout.html"


@account_required
@tries_a_password
def account(request: HttpRequest) -> HttpResponse:
    form = forms.EmailForm(request.POST or None, instance=cast(Player, request.user))
    if form.is_valid():
        form.save()
        messages.success(request, _("Your email address is saved."))
        return redirect("account")
    return render(request, "frontend/accounts/account.html", {"form": form})


@account_required
def session_list(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        sessions.end_others(request)
        return redirect("sessions")
    return render(request, "frontend/accounts/sessions.html", {"logins": sessions.listed(request)})


@method_decorator([account_required, tries_a_password], name="dispatch")
class PasswordChangeView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    form_class = forms.PasswordChangeForm
    template_name = "frontend/accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = _(
        "Your password is changed. Other devices are logged out, and API tokens revoked."
    )


class PasswordResetView(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "frontend/accounts/password_reset.html"
    email_template_name = "frontend/accounts/password_reset_email.txt"
    subject_template_name = "frontend/accounts/password_reset_subject.txt"
    form_class = forms.ResetForm
    success_url = reverse_lazy("login")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            sends_mail=admin_mail.sends_mail(), contact=site_profile.contact(), **context
        )

    def get_success_message(self, cleaned_data: dict[str, str]) -> str:
        if admin_mail.sends_mail():
            return gettext("If an account has that address, a link is on its way to it.")
        waits = gettext(
            "No mail was sent. If an account has that address, its link now waits in the site's "
            "mail folder. Ask whoever runs this site for it."
        )
        contact = gettext("Whom to ask: %(contact)s") % {"contact": site_profile.contact()}
        return f"{waits} {contact}" if site_profile.contact() else waits

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.spend("resets", limits.address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if settings.SITE_URL:  # never a host that the request chose
            site = urlsplit(settings.SITE_URL)
            self.extra_email_context = {"protocol": site.scheme, "domain": site.netloc}
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)


class NewPasswordView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "frontend/accounts/password.html"
    success_url = reverse_lazy("login")
    success_message = _("Your password is set. Log in with it.")
