"""A player's notices: new ones for an open page, and the list of all."""

from typing import Final

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.middleware.fetches import is_fetch
from games.accounts import notices, relationships
from games.matches.access import current_player
from games.models import Player

AT_ONCE: Final = 3
LISTED: Final = 50


def reader_of(request: HttpRequest) -> Player | None:
    """Also a banned player, whose session opens nothing but their notices."""
    if player := current_player(request):
        return player
    if SESSION_KEY not in request.session:
        return None
    banned = Player.objects.filter(pk=request.session[SESSION_KEY]).first()
    proof = request.session.get(HASH_SESSION_KEY, "")
    if banned and constant_time_compare(proof, banned.get_session_auth_hash()):
        return banned
    return None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def notice_list(request: HttpRequest) -> HttpResponse:
    """A script says afterwards what was seen, since its page may be gone before that."""
    reader = reader_of(request)
    if reader is None:
        return redirect_to_login(request.path)
    unseen = notices.unseen(reader.pk)
    if request.method == "POST":
        seen = request.POST.getlist("seen")
        unseen.filter(pk__in=[n.pk for n in unseen if str(n.pk) in seen]).update(seen=True)
        return HttpResponse(status=204)
    if is_fetch(request):
        relationships.note_visit(reader)
        return render(request, "frontend/accounts/_notices.html", {"notices": unseen[:AT_ONCE]})
    listed = list(notices.current(reader.pk).reverse()[:LISTED])
    unseen.filter(pk__in=[notice.pk for notice in listed]).update(seen=True)
    return render(request, "frontend/accounts/notices.html", {"listed": listed})
