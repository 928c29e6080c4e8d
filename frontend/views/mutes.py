"""Muting another player's chat."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.accounts import limits, names
from games.models import Player
from lobbies.models import Mute


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def mutes(request: HttpRequest) -> HttpResponse:
    me = cast(Player, request.user)
    if request.method != "POST":
        muted = Mute.objects.filter(listener=me).select_related("speaker").order_by("pk")
        return render(request, "frontend/accounts/mutes.html", {"mutes": muted})
    limits.spend("lobby_changes", me.pk)
    name = request.POST.get("mute") or request.POST.get("unmute", "")
    speaker = get_object_or_404(
        Player.objects.exclude(pk=me.pk),
        sound_key=names.caseless_key(name),
    )
    if "mute" in request.POST:
        Mute.objects.get_or_create(listener=me, speaker=speaker)
    else:
        Mute.objects.filter(listener=me, speaker=speaker).delete()
    return redirect("mutes")
