"""The home page, and its one-click games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from frontend import pictures
from frontend.forms.lobbies import QuickStartForm, first_error
from frontend.guests import player_or_new_guest
from games import kinds
from games.matches.access import current_player
from games.models import Match
from games.rules.engine import Status
from lobbies import actions
from lobbies.errors import LobbyError


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    mine = Match.objects.none()
    if player := current_player(request):
        seated = Match.objects.filter(seats__player=player, seats__status=Status.PLAYING)
        worth_it = kinds.those(lambda kind: kind.pages.leads_back)
        mine = seated.filter(game__in=worth_it).order_by("-created_at")
    context = {
        "my_matches": mine[:3],
        "mall": pictures.young_mall("mall"),
        "maze": pictures.maze_example(),
    }
    return render(request, "frontend/home.html", context)


@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    form = QuickStartForm(request.POST)
    problem = first_error(form)
    if problem is None:
        options = {name: form.cleaned_data[name] for name in ("game", "level")}
        bots = form.cleaned_data["bots"] or 0
        try:
            return redirect(actions.quick_start(player_or_new_guest(request), options, bots))
        except LobbyError as error:
            problem = error.message
    messages.error(request, problem)
    return redirect("home")
