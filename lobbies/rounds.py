"""A table's matches: dealing the next, and the tally of those so far."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.matches import dealing
from games.models import Match, Seat
from games.models.match import Unranked
from games.rules.engine import Status
from lobbies.errors import LobbyError
from lobbies.models import Lobby


class Tally(NamedTuple):
    played: int
    won: int  # together
    best_ms: int | None
    first_places: list[tuple[str, int]]  # in races, by name


def deal(
    lobby: Lobby, lineup: dealing.Lineup, played: int, seed: int | None = None, **more: Any
) -> Match:
    """A match with the lobby's settings. A `seed` is one that several tables share."""
    kind, design = lobby.kind, lobby.design.current if lobby.design else None
    if kind.design and design is None and not kind.design.can_be_fresh:
        raise LobbyError("nothing_to_play", _("Choose a tile set or a layout first."))
    if None in lineup and not kind.bots:
        raise LobbyError("no_bots", _("Bots cannot play this game."))
    more |= {
        "clock_ms": lobby.clock_seconds and lobby.clock_seconds * 1000,
        "is_public": not lobby.private,
        "bot_pace": lobby.bot_pace,
        "difficulty": lobby.difficulty,
    }
    if lobby.deal:
        return dealing.again(lobby.deal, lineup, **more)
    if seed is not None:
        more |= {"seed": seed, "unranked": Unranked.SHARED}
    options = lobby.variations | {"fresh": design is None, "rotation": played}
    return dealing.start(kind, lineup, design, level=lobby.level, options=options, **more)


def tally(match_ids: QuerySet[Any]) -> Tally:
    finished = Match.objects.finished().filter(pk__in=match_ids).exclude(status=Status.ABANDONED)
    matches = list(finished.only("game", "status", "time_ms"))
    escapes = [
        m.time_ms or 0 for m in matches if m.status == Status.WON and m.kind.verdict.is_shared
    ]
    winners = Seat.objects.filter(match__in=matches, place=1, status=Status.WON)
    first_places = Counter(seat.name for seat in winners.select_related("player"))
    return Tally(len(matches), len(escapes), min(escapes, default=None), first_places.most_common())
