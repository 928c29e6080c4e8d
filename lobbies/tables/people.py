"""Which of a table's people are still around."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final

from django.db.models import Max
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Match, Player, Seat
from lobbies.live import presence
from lobbies.models import Lobby, Member, Party, Presence

# Every page of the site holds a socket to its reader's table, but none does while it loads.
GONE_AFTER: Final = timedelta(seconds=5)
# Long enough for a phone that locked while the host was talking.
GONE_FROM_PARTY_AFTER: Final = timedelta(minutes=10)
VISITS_KEPT: Final = timedelta(days=1)


def still_in(match: Match) -> list[Player]:
    """Its people who have not left."""
    seats = match.seats.exclude(player__in=match.departures.values("player"))
    return [seat.player for seat in seats.select_related("player") if seat.player]


def attendance(topics: Collection[str]) -> dict[int, bool]:
    """Whether each player who has been at one of these topics still counts as there."""
    since = timezone.now() - GONE_AFTER
    return {player_id: until > since for player_id, until in presence.last_seen(topics).items()}


def gone_since_last_match(lobby: Lobby) -> set[int]:
    """The ids of those who were here and are not. A program has a socket only while it plays."""
    if lobby.match_id is None:
        return set()
    programs = Seat.objects.filter(match=lobby.match_id, by_token=True)
    gone = {player_id for player_id, is_here in attendance(lobby.all_topics).items() if not is_here}
    return gone and gone - set(programs.values_list("player", flat=True))


def present_members(party: Party) -> list[Member]:
    """All but those who were on the site and have long gone."""
    members = list(party.members.current().select_related("player"))
    visits = Presence.objects.filter(player__in=[each.player_id for each in members])
    seen = visits.values("player").annotate(until=Max(Coalesce("left_at", "worker__until")))
    until: dict[int, datetime] = dict(seen.values_list("player", "until"))
    now = timezone.now()

    def is_present(member: Member) -> bool:
        if member.player_id not in until:  # they never had a socket, or not since an earlier day
            return member.joined_at > now - VISITS_KEPT
        return max(member.joined_at, until[member.player_id]) > now - GONE_FROM_PARTY_AFTER

    return [member for member in members if member.is_program or is_present(member)]
