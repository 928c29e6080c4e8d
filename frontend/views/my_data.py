"""A player's own data: downloads, API tokens, and deleting the account."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.forms.my_data import DeleteAccountForm, TokenForm
from frontend.views.accounts import account_required, tries_a_password
from games.accounts import exports, moderation, spreadsheets
from games.designs import makers
from games.matches.endings import shows_results
from games.models import ApiToken, Player
from games.results import ratings, revisions
from lobbies import account_changes
from lobbies.models import Mute


def _as_json(player: Player) -> str:
    rated = [{"at": at.isoformat(), "rating": rating} for at, rating in ratings.history(player)]
    muted = Mute.objects.filter(listener=player).values_list("speaker__username", flat=True)
    return exports.as_json(player, ratings=rated, mutes=list(muted), **makers.exported(player))


@login_required
@require_safe
def my_data(request: HttpRequest) -> HttpResponse:
    """For guests too, who have no account page."""
    return render(request, "frontend/accounts/my_data.html")


@login_required
@require_safe
@never_cache
@shows_results
def download(request: HttpRequest, kind: str) -> HttpResponse:
    player = cast(Player, request.user)
    if kind in spreadsheets.FORMATS:
        return spreadsheets.download(exports.as_table(player), "mazesite-history", kind)
    if kind != "json":
        raise Http404
    headers = {"Content-Disposition": 'attachment; filename="mazesite-history.json"'}
    return HttpResponse(_as_json(player), "application/json", headers=headers)


@account_required
def tokens(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    form, key = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        # Shown in this answer only: a redirect would have to keep the key in a cookie.
        form, key = TokenForm(), ApiToken.objects.issue(player, form.cleaned_data["label"])
    context = {"form": form, "key": key, "tokens": player.tokens.order_by("-pk")}
    return render(request, "frontend/accounts/tokens.html", context)


@account_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if request.method == "POST":  # a GET comes from the login that an old page led to
        cast(Player, request.user).tokens.filter(pk=token_id).delete()
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")


@login_required
@tries_a_password
def delete_account(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if request.method == "POST" and request.POST.get("whose") != player.username:
        text = _("That page was for somebody else, so nothing was deleted. You are now %(name)s.")
        messages.error(request, text % {"name": player.name})
        return redirect("my-data")
    form = DeleteAccountForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "frontend/accounts/delete.html", {"form": form})
    try:
        with transaction.atomic():  # from here on, nobody counts on this superuser
            moderation.keep_a_superuser(player)
            Player.objects.filter(pk=player.pk).update(is_superuser=False)
    except ValidationError as error:
        form.add_error(None, error)
        return render(request, "frontend/accounts/delete.html", {"form": form})
    account_changes.evict(player)
    revisions.withdraw_results(player)
    logout(request)
    player.delete()
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
