"""How far a player has come in the Tabletop campaign."""

from typing import NamedTuple

from django.db.models import Min, Q, QuerySet

from games.models import Game, Player, Seat
from games.models.match import Unranked
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS
from games.rules.magic_maze.ruleset import Ruleset


class LevelProgress(NamedTuple):
    rules: Ruleset
    cleared: bool  # by any win, also with a longer clock
    best_ms: int | None  # the fastest escape on the standard clock


def _wins(player: Player) -> QuerySet[Seat]:
    wins = player.seats.filter(game=Game.TABLETOP, status=Status.WON)
    return wins.exclude(unranked__in=[Unranked.TRIAL, Unranked.VOID]).order_by()


def progress(player: Player | None) -> list[LevelProgress]:
    best: dict[int | None, int | None] = {}
    if player:
        fastest = Min("time_ms", filter=Q(match__custom_clock=False))
        best = dict(_wins(player).values_list("level").annotate(fastest=fastest))
    return [LevelProgress(rules, level in best, best.get(level)) for level, rules in LEVELS.items()]


def levels_cleared(player: Player) -> list[int]:
    won = set(_wins(player).values_list("level", flat=True).distinct())
    return [level for level in LEVELS if level in won]
