"""A lobby's settings, and how they depend on each other."""

from collections.abc import Mapping
from typing import Any, Final

from django.utils.translation import gettext as _

from games.models.content import built_in_design, designs_for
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

    kind = lobby.kind
    levels: list[int | None] = [*kind.levels] or [None]
    settle("level", lobby.level in levels, levels[0], _("This game has no such level."))
    for name, problem in (
        ("tile_set", _("That tile set is not for this game.")),
        ("layout", _("Only a race has a layout, and it must be published.")),
    ):
        design_id = getattr(lobby, f"{name}_id")
        if kind.design and kind.design.column == name:
            fits = designs_for(kind).filter(pk=design_id or 0).exists()
            settle(name, fits, None if fits else built_in_design(kind), problem)
        else:
            settle(name, design_id is None, None, problem)
    settle(
        "clock_seconds",
        lobby.clock_seconds == STANDARD_CLOCK_S or lobby.has_custom_clock,
        STANDARD_CLOCK_S,
        _("Only a private Magic Maze lobby may change the clock."),
    )
