"""How far a player has come in the Tabletop campaign."""

from typing import NamedTuple

from django.db.models import Min, Q

from games.models import Game, Player
from games.models.match import Unranked
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS
from games.rules.magic_maze.ruleset import Ruleset


class LevelProgress(NamedTuple):
    rules: Ruleset
    cleared: bool  # by any win, also with a longer clock
    best_ms: int | None  # the fastest escape on the standard clock


def progress(player: Player | None) -> list[LevelProgress]:
    best: dict[int | None, int | None] = {}
    if player:
        wins = player.seats.filter(game=Game.TABLETOP, status=Status.WON)
        wins = wins.exclude(unranked__in=[Unranked.TRIAL, Unranked.VOID])
        fastest = Min("time_ms", filter=Q(match__custom_clock=False))
        best = dict(wins.order_by().values_list("match__level").annotate(fastest=fastest))
    return [LevelProgress(rules, level in best, best.get(level)) for level, rules in LEVELS.items()]


def levels_cleared(player: Player) -> list[int]:
    return [each.rules.level for each in progress(player) if each.cleared and each.rules.level]
