"""The public lobbies that are worth showing."""

from typing import Any, Final, NamedTuple, cast

from django.core.cache import cache
from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf
from django.dispatch import receiver

from games import kinds
from lobbies.live.broadcasts import lobby_list_changed
from lobbies.models import Lobby, LobbySeat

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


def listed() -> list[Listed]:
    """Read once for all who look, and again after each change."""
    return cast(list[Listed], cache.get_or_set(f"listed:{_version}", _read, KEPT_S))


@receiver(lobby_list_changed)
def note_change(**_signal: Any) -> None:
    global _version
    _version += 1


def _read() -> list[Listed]:
    taken = LobbySeat.objects.filter(lobby=OuterRef("pk")).order_by().values("lobby")
    lobbies: QuerySet[Any] = Lobby.objects.listed().annotate(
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
