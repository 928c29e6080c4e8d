"""Keeps what was worked out from results, under a version that their next change replaces.

Nothing is ever invalidated, so each worker's own memory will do as the cache.
"""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import Any, Final, TypeVar, cast

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from games import kinds
from games.models import CacheVersion, MazeLayout, Player, Seat, TileSet

T = TypeVar("T")

EVERYTHING: Final = "everything"
NAMES: Final = {"username", "nickname", "title"}


def game_scope(game: str) -> str:
    return f"game {game}"


def player_scope(player_id: int) -> str:
    return f"player {player_id}"


def version(*scopes: str) -> str:
    """Read it before what it stands for. It holds the day, since periods and streaks lapse."""
    found = CacheVersion.objects.filter(scope__in=[*scopes, EVERYTHING])
    return " ".join([*scopes, str(timezone.now().date()), *sorted(each.token for each in found)])


def version_of_all_games() -> str:
    return version(*map(game_scope, kinds.KINDS))


def remember(key: Sequence[object], compute: Callable[[], T]) -> T:
    """The key must hold a `version`."""
    return cast(T, cache.get_or_set(make_template_fragment_key("results", key), compute))


def change(*scopes: str) -> None:
    versions = [CacheVersion(scope, secrets.token_hex(8)) for scope in scopes]
    CacheVersion.objects.bulk_create(
        versions, update_conflicts=True, unique_fields=["scope"], update_fields=["token"]
    )


def scopes_of_players(seats: Sequence[Seat]) -> set[str]:
    return {player_scope(seat.player_id) for seat in seats if seat.player_id}


@receiver(post_save, sender=Player)
@receiver(post_save, sender=MazeLayout)
@receiver(post_save, sender=TileSet)
def change_for_name(
    instance: Any, created: bool, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    """A player's or a design's name may be on any page. Players' designs are on no board."""
    if getattr(instance, "by_player", False):
        return
    if not created and (update_fields is None or NAMES & {*update_fields}):
        change(EVERYTHING)
