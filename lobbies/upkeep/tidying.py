"""Deletes what nobody will come back to. Every worker runs it, so each step is safe to repeat."""

from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.accounts import tidying
from games.models import AccessChange, Player
from games.results import days, revisions, standings
from lobbies.live import presence
from lobbies.models import (
    ChatLine,
    Departure,
    Lobby,
    LobbySeat,
    Member,
    Party,
    Presence,
    Worker,
)
from lobbies.parties import hosting
from lobbies.queue import tickets
from lobbies.tables.errors import LobbyError
from lobbies.tables.people import VISITS_KEPT

KEEP: Final = timedelta(days=1)
KEEP_PARTIES: Final = timedelta(days=365)


def delete_stale_rows() -> None:
    """Deletes what nobody will come back to."""
    now = timezone.now()
    Presence.objects.filter(left_at__lt=now - VISITS_KEPT).delete()
    Worker.objects.filter(until__lt=now - KEEP).delete()
    ChatLine.objects.filter(written_at__lt=now - KEEP).delete()
    AccessChange.objects.filter(at__lt=now - KEEP).delete()
    Departure.objects.filter(at__lt=now - KEEP).delete()
    tickets.forget_lapsed()
    tidying.delete_stale_rows()
    standings.prune()
    days.prune()
    revisions.rank_leftovers()
    Session.objects.filter(expire_date__lt=now).delete()
    for party in Party.objects.filter(changed_at__lt=now - KEEP_PARTIES):
        with suppress(LobbyError):  # another worker was first
            hosting.erase(party)
    for lobby in Lobby.objects.filter(changed_at__lt=now - KEEP):
        if not presence.last_seen(lobby.all_topics):
            lobby.delete()
    player = OuterRef("pk")
    ties = (
        LobbySeat.objects.filter(player=player),
        Member.objects.filter(player=player),
        Party.objects.filter(host=player),
    )
    tidying.delete_idle_guests(Player.objects.filter(*(~Exists(tie) for tie in ties)))
