"""Finding people again: those whom a player follows, and those lately played with."""

from datetime import timedelta
from typing import Final, NamedTuple

from django.utils import timezone

from games.accounts import relationships
from games.models import Player, Seat
from lobbies.models import Lobby, Presence
from lobbies.social import invitations

ONLINE_FOR: Final = timedelta(minutes=2)  # two of a quiet page's looks for notices
MATCHES_RECALLED: Final = 50
PEOPLE_RECALLED: Final = 12


class Friend(NamedTuple):
    player: Player
    is_online: bool
    is_invited: bool = False


def friends_of(player: Player, lobby: Lobby | None = None) -> list[Friend]:
    """Those whom they follow, the online ones first."""
    followed = relationships.followed_ids(player)
    if not followed:
        return []
    since, hidden_from = timezone.now() - ONLINE_FOR, relationships.blocker_ids(player.pk)
    connected = set(
        Presence.objects.filter(player__in=followed).current().values_list("player", flat=True)
    )
    invited = (
        set(invitations.sent(player, lobby).values_list("player", flat=True)) if lobby else set()
    )

    def is_online(other: Player) -> bool:
        is_here = other.pk in connected or (other.seen_at is not None and other.seen_at > since)
        return is_here and not other.hides_presence and other.pk not in hidden_from

    others = Player.objects.filter(pk__in=followed, is_active=True)
    friends = [Friend(other, is_online(other), other.pk in invited) for other in others]
    return sorted(friends, key=lambda each: (not each.is_online, each.player.name.casefold()))


def recently_met(player: Player) -> list[Player]:
    """People from their latest matches whom they neither follow nor block."""
    latest = player.seats.order_by("-pk").values_list("match", flat=True)[:MATCHES_RECALLED]
    known = {player.pk} | relationships.followed_ids(player) | relationships.blocked_ids(player.pk)
    seats = Seat.objects.filter(match__in=list(latest), player__is_active=True)
    met = seats.exclude(player__in=known).select_related("player").order_by("-pk")
    return list(dict.fromkeys(seat.player for seat in met if seat.player))[:PEOPLE_RECALLED]
