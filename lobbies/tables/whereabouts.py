"""The queue, match, party or lobby that waits for a player."""

from datetime import timedelta
from typing import Final

from django.db.models import Q
from django.utils import timezone

from games import kinds
from games.models import Match, Player
from lobbies.models import Lobby, Party, QueueTicket, QuickMatch
from lobbies.tables.people import still_in

AN_EVENING: Final = timedelta(hours=4)
STRANGERS_LINGER: Final = timedelta(minutes=2)


def expected_at(player: Player) -> QueueTicket | Match | QuickMatch | Lobby | Party | None:
    ticket = QueueTicket.objects.filter(player=player).first()
    if ticket and ticket.is_current:
        return ticket
    return _match_of(player) or _strangers_of(ticket) or _gathering_of(player)


def _strangers_of(ticket: QueueTicket | None) -> QuickMatch | None:
    """The table that they have just played at, which may play again."""
    if ticket is None or ticket.match_id is None:
        return None
    lately = QuickMatch.objects.filter(match__ended_at__gt=timezone.now() - STRANGERS_LINGER)
    quick = lately.filter(match=ticket.match_id).select_related("match").first()
    stayed = [player.pk for player in still_in(quick.match)] if quick else []
    return quick if ticket.pk in stayed and len(stayed) > 1 else None


def _match_of(player: Player) -> Match | None:
    games = kinds.where(lambda kind: kind.pages.leads_back)
    running = Match.objects.played_by(player).filter(game__in=games)
    return running.exclude(departures__player=player).only("game").order_by("-created_at").first()


def _gathering_of(player: Player) -> Lobby | Party | None:
    """The one that changed last. Not a lobby that was only ever a game with bots."""
    has_company = Q(seats__player__lt=player) | Q(seats__player__gt=player)
    lobbies = Lobby.objects.expecting(player).filter(has_company | Q(match=None))
    parties = Party.objects.with_member(player) | Party.objects.hosted_by(player)
    since = timezone.now() - AN_EVENING
    found: list[Lobby | Party] = [
        *lobbies.filter(changed_at__gt=since).order_by("-changed_at")[:1],
        *parties.filter(changed_at__gt=since).order_by("-changed_at")[:1],
    ]
    return max(found, key=lambda each: each.changed_at, default=None)
