"""How far a player has come in the Tabletop campaign."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Min, Q
from django.dispatch import receiver

from games.models import ClearedLevel, Match, Player, Seat
from games.models.match import Unranked
from games.results.entering import match_judged
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS
from games.rules.magic_maze.ruleset import Ruleset


class LevelProgress(NamedTuple):
    rules: Ruleset
    cleared: bool  # by any win, also with a longer clock or other options
    best_ms: int | None  # the fastest escape by the standard rules, on the standard clock


@receiver(match_judged)
def update(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    """Works the match's level out afresh for its players, so that a void can take it back."""
    if not (match.kind.is_campaign and match.level and match.status == Status.WON):
        return
    wins = Seat.objects.filter(game=match.game, level=match.level, status=Status.WON)
    wins = wins.exclude(unranked__in=[Unranked.TRIAL, Unranked.VOID]).order_by()
    players = [seat.player_id for seat in seats if seat.player_id]
    fastest = Min("time_ms", filter=Q(match__custom_clock=False, match__unranked=""))
    bests = wins.filter(player__in=players).values_list("player").annotate(best=fastest)
    ClearedLevel.objects.filter(player__in=players, level=match.level).delete()
    ClearedLevel.objects.bulk_create(
        ClearedLevel(player_id=player, level=match.level, best_ms=best_ms)
        for player, best_ms in bests
    )


def progress(player: Player | None) -> list[LevelProgress]:
    best = dict(player.cleared.values_list("level", "best_ms")) if player else {}
    return [LevelProgress(rules, level in best, best.get(level)) for level, rules in LEVELS.items()]


def levels_cleared(player: Player) -> list[int]:
    return list(player.cleared.order_by("level").values_list("level", flat=True))
