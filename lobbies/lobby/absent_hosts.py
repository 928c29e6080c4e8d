"""Passes a lobby on when its host has stayed away."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import Exists, OuterRef

from games.models import Seat
from lobbies.live import presence
from lobbies.lobby import seating
from lobbies.models import Lobby, LobbySeat, Presence
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked

HOST_AWAY: Final = timedelta(seconds=20)


def replace_absent_hosts(now: datetime) -> None:
    """Hands a lobby to the first player who has been waiting in it while its host was away."""
    is_waiting = Exists(Presence.objects.filter(player=OuterRef("player")).current())
    settled = LobbySeat.objects.filter(is_waiting, taken_at__lt=now - HOST_AWAY)
    candidates = Lobby.objects.filter(pk__in=settled.values("lobby")).exclude(
        match__status="playing"
    )
    for lobby in candidates:
        seen = presence.last_seen(lobby.all_topics)
        if lobby.host_id and seen.get(lobby.host_id, now) > now - HOST_AWAY:
            continue
        # A program has a socket only while it plays, and stays the host between its matches.
        by_token = Seat.objects.filter(
            match=lobby.match_id, player=lobby.host_id, by_token=True
        ).exists()
        if lobby.host_id and by_token and lobby.host_id not in presence.last_seen([lobby.topic]):
            continue
        here = [player_id for player_id, until in seen.items() if until > now]
        if heir := settled.filter(lobby=lobby, player__in=here).first():
            _hand_over(lobby, heir)


def _hand_over(lobby: Lobby, heir: LobbySeat) -> None:
    try:
        with locked(lobby) as current:
            if current.host_id == lobby.host_id and current.seats.filter(pk=heir.pk).exists():
                seating.set_host(current, heir)
    except LobbyError:
        pass  # closed meanwhile
