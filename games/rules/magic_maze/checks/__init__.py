"""Whether a well-formed tile set can be played, and if not, what to mend."""

from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.checks.features import check_features
from games.rules.magic_maze.checks.reach import check_cameras, check_gates, check_reach
from games.rules.magic_maze.checks.stack import check_growth, check_stack
from games.rules.magic_maze.tiles import TileSet
from games.rules.problems import Problem


def check_tile_set(tile_set: TileSet) -> list[Problem]:
    """Every problem found. A set with none is safe to deal at each level of its ruleset.

    Does not check that the set can be won in time, or that heroes have room to pass each other:
    a simulation shows those.
    """
    levels = levels_of(tile_set.ruleset)
    problems = list(check_stack(tile_set, levels))
    for tile in tile_set.tiles:
        # A misplaced feature is also out of reach, and saying so would only hide the cause.
        problems += list(check_features(tile, levels)) or check_reach(tile)
    problems = problems or [*check_gates(tile_set), *check_cameras(tile_set)]
    return list(dict.fromkeys(problems or check_growth(tile_set, levels)))
