"""The public lobbies that are worth showing."""

from datetime import timedelta
from typing import Final

from django.db.models import CharField, Exists, OuterRef, Q, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from lobbies import places
from lobbies.models import Lobby, LobbyQuerySet, Presence

# Long enough for a host to switch to another app and share the link.
RECENTLY: Final = timedelta(minutes=2)


def open_lobbies() -> LobbyQuerySet:
    """Those that somebody is in, or was in a moment ago. The newest first."""
    since = timezone.now() - RECENTLY
    place = Concat(Value(places.LOBBY_PREFIX), Cast(OuterRef("pk"), CharField()))
    attended = Exists(Presence.objects.with_until().filter(place=place, until__gt=since))
    alive = Q(attended) | Q(changed_at__gt=since) | Q(match__status="playing")
    return (
        Lobby.objects.filter(alive, private=False).exclude(host=None).with_details().order_by("-pk")
    )
