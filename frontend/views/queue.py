"""The page on which one waits for a table of strangers, and the buttons that lead to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend import difficulty
from frontend.form_actions import perform_and_redirect, pressed_button
from frontend.guests import player_or_new_guest
from games.matches.access import current_player
from games.models import Player
from lobbies.models import QueueTicket, QuickMatch
from lobbies.queue import matchmaker, tickets
from lobbies.social import activity
from lobbies.tables.errors import LobbyError


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return perform_and_redirect(request, lambda: _perform(request), "home")
    player = current_player(request)
    ticket = QueueTicket.objects.filter(player=player).first() if player else None
    if ticket and ticket.match and not ticket.match.is_over:
        return redirect(ticket.match)
    if ticket is None or not ticket.is_current:
        return redirect("home")
    return render(request, "frontend/queue/waiting.html", {"ticket": ticket})


def _perform(request: HttpRequest) -> str:
    wanted, match_id = pressed_button(request)
    player = player_or_new_guest(request)
    if wanted == "leave":
        tickets.leave(player)
        return "home"
    if wanted == "now":
        tickets.hurry(player)
    else:
        _enter(request, player, match_id if wanted == "stay" else None)
    if ticket := QueueTicket.objects.filter(player=player, match=None).first():
        matchmaker.seat_next(ticket.kind, ticket.stays_after_id)
    return "queue"


def _enter(request: HttpRequest, player: Player, stays_after: str | None) -> None:
    mine = QuickMatch.objects.filter(match__seats__player=player).exclude(match__status="playing")
    table = mine.filter(pk=stays_after).first() if stays_after else None
    kind = tickets.games().get(table.match.game if table else request.POST.get("game", ""))
    if kind is None:
        raise LobbyError("no_such_game", _("There is no quick play for that game."))
    tickets.enter(player, kind, stays_after=table, difficulty=difficulty.chosen(request))
    # A friend who comes late takes a bot's seat in a team, but cannot join a race that has begun.
    if kind.verdict.is_shared and activity.is_alone(player):
        tickets.hurry(player)
