"""Muting another player's chat."""

from typing import Final, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.accounts import limits, names
from games.models import Player
from lobbies.models import Mute

MOST_MUTED: Final = 500
ON_A_PAGE: Final = 50


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def mutes(request: HttpRequest) -> HttpResponse:
    me = cast(Player, request.user)
    if request.method != "POST":
        muted = Mute.objects.filter(listener=me).select_related("speaker").order_by("pk")
        page = Paginator(muted, ON_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "frontend/accounts/mutes.html", {"mutes": page})
    limits.spend("lobby_changes", me.pk)
    name = request.POST.get("mute") or request.POST.get("unmute", "")
    speaker = get_object_or_404(
        Player.objects.exclude(pk=me.pk),
        sound_key=names.caseless_key(name),
    )
    if "mute" in request.POST:
        if Mute.objects.filter(listener=me).exclude(speaker=speaker).count() >= MOST_MUTED:
            full = _("Your list of muted players is full. Unmute somebody first.")
            return HttpResponse(full, status=409, content_type="text/plain; charset=utf-8")
        Mute.objects.get_or_create(listener=me, speaker=speaker)
    else:
        Mute.objects.filter(listener=me, speaker=speaker).delete()
    return redirect("mutes")
