"""The page on which one waits for a table of strangers, and the buttons that lead to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend import difficulty
from frontend.buttons import answer, pressed
from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.models import Player
from lobbies import activity
from lobbies.errors import LobbyError
from lobbies.models import QueuePlace, QuickMatch
from lobbies.queue import line, matchmaker


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return answer(request, lambda: _perform(request), "home")
    player = current_player(request)
    place = QueuePlace.objects.filter(player=player).first() if player else None
    if place and place.match and not place.match.is_over:
        return redirect(place.match)
    if place is None or not place.is_current:
        return redirect("home")
    return render(request, "frontend/queue/waiting.html", {"place": place})


def _perform(request: HttpRequest) -> str:
    wanted, match_id = pressed(request)
    player = player_or_new_guest(request)
    if wanted == "leave":
        line.leave(player)
        return "home"
    if wanted == "now":
        line.hurry(player)
    else:
        _enter(request, player, match_id if wanted == "stay" else None)
    if place := QueuePlace.objects.filter(player=player, match=None).first():
        matchmaker.seat_next(place.kind, place.stays_after_id)
    return "queue"


def _enter(request: HttpRequest, player: Player, stays_after: str | None) -> None:
    mine = QuickMatch.objects.filter(match__seats__player=player).exclude(match__status="playing")
    table = mine.filter(pk=stays_after).first() if stays_after else None
    kind = line.games().get(table.match.game if table else request.POST.get("game", ""))
    if kind is None:
        raise LobbyError("no_such_game", _("There is no quick play for that game."))
    line.enter(player, kind, stays_after=table, difficulty=difficulty.chosen(request))
    if activity.is_alone(player):
        line.hurry(player)
