"""Who is asking, and which matches they may look at."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.models import Match, Player
from games.modes import daily


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def watched_match(
    request: HttpRequest, match_id: str, among: QuerySet[Match] | None = None
) -> Match:
    match = get_object_or_404(Match.objects.with_seats() if among is None else among, pk=match_id)
    if not may_watch(match, current_player(request)):
        raise Http404
    return match


def may_watch(match: Match, player: Player | None) -> bool:
    """Pages, the API and sockets all ask here. But for today's daily maze, the id is enough."""
    if match.day is None or not daily.is_hidden(match.day, player):
        return True
    return player is not None and any(seat.player_id == player.pk for seat in match.seats.all())
