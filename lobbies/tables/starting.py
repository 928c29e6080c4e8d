"""Makes a table's line-up, and deals its match."""

from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.kind_types import Kind
from games.matches import dealing
from games.models import Match, MazeLayout, Player, TileSet
from games.models.match import Unranked
from games.rules.countdown import WAIT_MS
from lobbies.models import STANDARD_CLOCK_S, Gathering
from lobbies.tables.errors import LobbyError
from lobbies.tables.options import apply_options


class Settings(NamedTuple):
    kind: Kind
    design: MazeLayout | TileSet | None  # None for a fresh maze
    level: int | None = None
    variations: Mapping[str, Any] = MappingProxyType({})
    clock_seconds: int | None = STANDARD_CLOCK_S
    bot_pace: str = "normal"
    difficulty: str = "normal"
    deal: Match | None = None  # a finished match to repeat
    is_public: bool = False
    is_rated: bool = False


def take_settings(gathering: Gathering) -> Settings:
    """Those of its next match. A repeated deal holds for that match only. Needs its lock."""
    apply_options(gathering, {})  # its tile set or layout may have been withdrawn
    shared = (name for name in Settings._fields if hasattr(Gathering, name))
    settings = Settings(**{name: getattr(gathering, name) for name in shared})
    gathering.deal = None
    return settings


def start(
    settings: Settings,
    people: Sequence[Player | None],
    *,
    at_least: int = 0,
    programs: Container[int] = (),
    played: int = 0,
    shared_seed: int | None = None,
    starts_at: datetime | None = None,
) -> Match:
    """Seats people in order, with a bot for each None, and more bots up to `at_least` seats.

    `programs` are player ids. `played` counts the table's earlier matches, so that the actions
    go round. A `shared_seed` deals several tables alike. It counts against nobody's limit, so that
    one player cannot hold up the others: charge whoever asked for it.
    """
    kind, design = settings.kind, settings.design.current if settings.design else None
    lineup = [*people, *[None] * (max(at_least, _fewest_seats(settings)) - len(people))]
    if kind.design and design is None and not kind.design.can_be_fresh:
        raise LobbyError("nothing_to_play", _("Choose the tiles or a maze first."))
    if None in lineup and not kind.bots:
        raise LobbyError("no_bots", _("Bots cannot play this game."))
    more: dict[str, Any] = {
        "clock_ms": settings.clock_seconds and settings.clock_seconds * 1000,
        "bot_pace": settings.bot_pace,
        "difficulty": settings.difficulty,
        "is_public": settings.is_public,
        "is_rated": settings.is_rated,
        "programs": programs,
        "starts_at": starts_at,
        # A program may sleep until the `starts_at` of its first snapshot.
        "wait_ms": 0 if any(each and each.pk in programs for each in people) else WAIT_MS,
        "is_limited": False,
    }
    if settings.deal:
        return dealing.again(settings.deal, lineup, **more)
    if shared_seed is not None:
        more |= {"seed": shared_seed, "unranked": Unranked.SHARED}
    options = {**settings.variations, "fresh": design is None, "rotation": played}
    return dealing.start(kind, lineup, design, level=settings.level, options=options, **more)


def _fewest_seats(settings: Settings) -> int:
    return settings.kind.seats_at(settings.level, settings.variations)[0]
