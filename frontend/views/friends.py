"""Friends, invitations and blocks."""

from typing import Final, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.middleware.fetches import is_fetch
from games.accounts import names, relationships
from games.models import Player
from lobbies.models import Lobby
from lobbies.social import invitations
from lobbies.social.friends import friends_of, recently_met
from lobbies.tables.errors import LobbyError

BLOCKED_ON_A_PAGE: Final = 20
TIES: Final = {
    "follow": relationships.follow,
    "unfollow": relationships.unfollow,
    "block": relationships.block,
    "unblock": relationships.unblock,
}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    me = cast(Player, request.user)
    if request.method == "POST":
        try:
            _change(request, me)
        except ValidationError as error:
            return _back(request, error.messages[0])
        return _back(request)
    lobby = Lobby.objects.filter(seats__player=me).order_by("-changed_at").first()
    blocked = Player.objects.filter(pk__in=relationships.blocked_ids(me.pk)).order_by("username")
    context = {
        "lobby": lobby,
        "seated": set(lobby.seats.values_list("player", flat=True)) if lobby else set(),
        "friends": friends_of(me, lobby),
        "met": recently_met(me),
        "blocked": Paginator(blocked, BLOCKED_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "frontend/social/friends.html", context)


def _change(request: HttpRequest, me: Player) -> None:
    """Each button names the state that it wants, so that pressing it twice undoes nothing."""
    wanted = request.POST.get("do", "")
    if wanted in ("hide", "show"):
        Player.objects.filter(pk=me.pk).update(hides_presence=wanted == "hide", seen_at=None)
    elif wanted in TIES:
        TIES[wanted](me, _other(request))
    else:
        raise ValidationError(_("There is no such button."))


def _other(request: HttpRequest) -> Player:
    name = request.POST.get("player", "").strip()[: names.MAX_NAME_LENGTH + 1]
    other = Player.objects.filter(sound_key=names.caseless_key(name)).first()
    if other is None:
        raise ValidationError(_("No account is called “%s”.") % name)
    if other == request.user:
        raise ValidationError(_("That is you."))
    return other


def _back(request: HttpRequest, problem: str = "") -> HttpResponse:
    if is_fetch(request):
        status = 409 if problem else 204
        return HttpResponse(problem, status=status, content_type="text/plain; charset=utf-8")
    if problem:
        messages.error(request, problem)
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    return redirect(page if is_ours else "friends")


@login_required
def invite(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":  # from the login that an old page led to
        return redirect("friends")
    lobby = Lobby.objects.with_code(code).first()
    if lobby is None:
        return _back(request, _("This lobby has closed."))
    try:
        invitations.invite(lobby, cast(Player, request.user), _other(request))
    except LobbyError as error:
        return _back(request, error.message)
    except ValidationError as error:
        return _back(request, error.messages[0])
    return _back(request)
