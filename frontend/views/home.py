"""The home page, and its one-click games with bots."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend import difficulty, pictures
from frontend.form_actions import perform_and_redirect
from frontend.forms.lobbies import QuickStartForm, valid
from frontend.guests import player_or_new_guest
from games.models import Match
from lobbies.lobby import actions
from lobbies.social import activity


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "activity": SimpleLazyObject(activity.now),
        "difficulty": difficulty.choice(request),
        "mall": pictures.young_mall("mall"),
        "maze": pictures.maze_example(),
    }
    return render(request, "frontend/home.html", context)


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
