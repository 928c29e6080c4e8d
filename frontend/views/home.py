"""The home page, the pages behind its three doors, and one-click games with bots."""

import math

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend import difficulty, progress
from frontend.form_actions import perform_and_redirect
from frontend.forms.lobbies import QuickStartForm, valid
from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.models import Match
from games.modes import tutorial
from lobbies.lobby import actions
from lobbies.social import activity


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    totals = {each.game: each for each in player.totals.all()} if player else {}
    today = progress.today(player)
    context = {
        "activity": SimpleLazyObject(activity.now),
        "heist": progress.next_heist(request),
        "lessons": len(tutorial.LESSONS),
        "totals": totals,
        "marks": today.marks,
        "next_in_s": math.ceil(today.next_in.total_seconds()),
    }
    return render(request, "frontend/home.html", context)


@require_safe
def maze_door(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/home/maze.html")


@require_safe
def magic_maze_door(request: HttpRequest) -> HttpResponse:
    context = {"difficulty": difficulty.choice(request), "heist": progress.next_heist(request)}
    return render(request, "frontend/home/magic_maze.html", context)


@require_safe
def friends_door(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/home/friends.html")


@require_safe
@never_cache
def right_now(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/home/now.html", {"activity": SimpleLazyObject(activity.now)})


@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    return perform_and_redirect(request, lambda: _start(request), "home")


def _start(request: HttpRequest) -> Match:
    # A button sends only one field, so another may be in the address.
    form = valid(QuickStartForm(request.GET.dict() | request.POST.dict()))
    player = player_or_new_guest(request)
    options = {name: form.cleaned_data[name] for name in ("game", "level")}
    options["difficulty"] = difficulty.chosen(request)
    return actions.quick_start(player, options, form.cleaned_data["bots"] or 0)
