"""Who is asking, and which matches they may look at."""

from collections.abc import Iterable
from datetime import date

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.module_loading import import_string

from games.kind_types import Kind
from games.models import Match, Player, Seat


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def watched_match(
    request: HttpRequest, match_id: str, among: QuerySet[Match] | None = None
) -> Match:
    match = (Match.objects.with_details() if among is None else among).filter(pk=match_id).first()
    if match is None or not may_watch(match, current_player(request)):
        raise Http404
    return match


def may_watch(match: Match, player: Player | None) -> bool:
    """Pages, the API and sockets all ask here. But for today's daily deal, the id is enough."""
    if not all(import_string(guard)(match, player) for guard in settings.MATCH_GUARDS):
        return False
    if match.day is None or not is_hidden(match.kind, match.day, player):
        return True
    return player is not None and any(seat.player_id == player.pk for seat in match.seats.all())


def is_hidden(kind: Kind, day: date, player: Player | None) -> bool:
    """A day's deal, until it is played. An open attempt's clock may not have started yet."""
    return day >= timezone.now().date() and not (player and attempts(player, kind, day).exists())


def attempts(player: Player, kind: Kind, day: date) -> QuerySet[Seat]:
    # Bounding `ended_at` spares the reading of every earlier day.
    since = player.seats.filter(game=kind.name, ended_at__gte=f"{day}T00:00Z")
    return since.filter(match__day=day).order_by("match__is_practice", "ended_at")


def have_seen(players: Iterable[Player], kind: Kind, day: date) -> bool:
    """Whether any of them has been dealt a day's deal, in a match that is over or still on."""
    recent = Q(status="playing") | Q(ended_at__gte=f"{day}T00:00Z")
    seats = Seat.objects.filter(recent, player__in=list(players))
    return seats.filter(match__game=kind.name, match__day=day).exists()
