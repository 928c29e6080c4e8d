"""The public lobbies that are worth showing."""

from datetime import timedelta
from typing import Any, Final, NamedTuple, cast

from django.core.cache import cache
from django.db.models import CharField, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat, NullIf
from django.utils import timezone

from games import kinds
from lobbies import places
from lobbies.models import Lobby, LobbyQuerySet, LobbySeat, Presence

# Long enough for a host to switch to another app and share the link.
RECENTLY: Final = timedelta(minutes=2)
LISTED: Final = 50
KEPT_S: Final = 5  # presence runs out, and matches end, with no word to the list

_version = 0


class Listed(NamedTuple):
    """All that the list shows of a lobby."""

    number: int
    code: str
    game: str
    level: int | None
    host: str
    taken: int
    seats: int
    is_playing: bool

    def get_game_display(self) -> str:
        return str(kinds.named(self.game).label)


def open_lobbies() -> LobbyQuerySet:
    """Those that somebody is in, or was in a moment ago. The newest first."""
    return _alive().with_details()


def listed() -> list[Listed]:
    """Read once for all who look, and again after each change."""
    return cast(list[Listed], cache.get_or_set(f"listed:{_version}", _read, KEPT_S))


def note_change(*_news: object) -> None:
    global _version
    _version += 1


def _read() -> list[Listed]:
    taken = LobbySeat.objects.filter(lobby=OuterRef("pk")).order_by().values("lobby")
    lobbies: QuerySet[Any] = _alive().annotate(
        taken=Subquery(taken.annotate(count=Count("pk")).values("count")),
        status=F("match__status"),
        host_name=Coalesce(NullIf("host__nickname", Value("")), "host__username"),
    )
    return [
        Listed(
            *(each.pk, each.code, each.game, each.level, each.host_name),
            *(each.taken or 0, each.max_players, each.status == "playing"),
        )
        for each in lobbies[:LISTED]
    ]


def _alive() -> LobbyQuerySet:
    since = timezone.now() - RECENTLY
    place = Concat(Value(places.LOBBY_PREFIX), Cast(OuterRef("pk"), CharField()))
    attended = Exists(Presence.objects.with_until().filter(place=place, until__gt=since))
    alive = Q(attended) | Q(changed_at__gt=since) | Q(match__status="playing")
    return Lobby.objects.filter(alive, private=False).exclude(host=None).order_by("-pk")
