"""A lobby's settings, and how they depend on each other."""

from collections.abc import Mapping
from typing import Any, Final

from django.utils.translation import gettext as _

from games import data
from games.models import Game, MazeLayout, TileSet
from games.rules.magic_maze.catalogue import levels_of
from lobbies.errors import BadSettingError
from lobbies.models import STANDARD_CLOCK_S, Lobby

NAMES: Final = ("game", "level", "tile_set", "layout", "private", "clock_seconds", "bot_pace")
MIN_CLOCK_S: Final = 5
MAX_CLOCK_S: Final = 3600


def apply_options(lobby: Lobby, chosen: Mapping[str, Any]) -> None:
    """Sets what was chosen, and resets what no longer fits with it. Does not save.

    Each value must already be of the right type. A choice that does not fit the game is refused.
    """
    for name in chosen.keys() & NAMES:
        setattr(lobby, name, chosen[name])

    def settle(name: str, fits: bool, default: Any, problem: str) -> None:
        if fits:
            return
        if name in chosen and (chosen[name] is not None or name == "clock_seconds"):
            raise BadSettingError(name, problem)
        setattr(lobby, name, default)

    is_race = lobby.game == Game.RACE
    levels = [rules.level for rules in levels_of(lobby.game)] or [None]
    settle("level", lobby.level in levels, levels[0], _("This game has no such level."))

    tile_sets = TileSet.objects.filter(ruleset=lobby.game).exclude(current=None)
    settle(
        "tile_set",
        lobby.tile_set is None if is_race else tile_sets.filter(pk=lobby.tile_set_id or 0).exists(),
        tile_sets.filter(slug=lobby.game).first(),
        _("That tile set is not for this game."),
    )
    settle(
        "layout",
        bool(lobby.layout and lobby.layout.current_id) if is_race else lobby.layout is None,
        MazeLayout.objects.get(slug=data.STANDARD_LAYOUT) if is_race else None,
        _("Only a race has a layout, and it must be published."),
    )
    settle(
        "clock_seconds",
        lobby.clock_seconds == STANDARD_CLOCK_S or (lobby.private and not is_race),
        STANDARD_CLOCK_S,
        _("Only a private Magic Maze lobby may change the clock."),
    )
