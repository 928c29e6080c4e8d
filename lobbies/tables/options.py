"""The settings of a lobby or a party, and how they depend on each other."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

from django.utils.translation import gettext as _

from games.matches import dealing
from games.matches.access import may_watch
from games.models import Match
from games.models.design import built_in_design, designs_for
from games.rules.variations import BadOptionError
from lobbies.models import STANDARD_CLOCK_S, Gathering
from lobbies.tables.errors import BadSettingError

OF_ANY_GAME: Final = ("game", "bot_pace", "difficulty")
OF_THE_DEAL: Final = ("game", "level", "tile_set", "layout", "variations")
NAMES: Final = (*OF_ANY_GAME, *OF_THE_DEAL[1:], "clock_seconds", "deal")
MIN_CLOCK_S: Final = 5
MAX_CLOCK_S: Final = 3600


def apply_options(gathering: Gathering, chosen: Mapping[str, Any]) -> None:
    """Sets what was chosen, and resets what no longer fits with it. Does not save.

    Each value must already be of the right type. A choice that does not fit the game is refused.
    """
    if earlier := chosen.get("deal"):
        chosen = {**chosen, **_settings_of(earlier, chosen.get("game"))}
    elif any(chosen[name] != getattr(gathering, name) for name in chosen.keys() & OF_THE_DEAL):
        gathering.deal = None
    for name in chosen.keys() & NAMES:
        setattr(gathering, name, chosen[name])

    def settle(name: str, fits: bool, default: Any, problem: str) -> None:
        if fits:
            return
        if name in chosen and (chosen[name] is not None or name == "clock_seconds"):
            raise BadSettingError(name, problem)
        setattr(gathering, name, default)

    kind = gathering.kind
    levels: list[int | None] = [*kind.levels] or [None]
    settle("level", gathering.level in levels, levels[0], _("This game has no such level."))
    try:
        tidy = kind.clean_variations if "variations" in chosen else kind.fitting_variations
        gathering.variations = tidy(gathering.level, gathering.variations)
    except BadOptionError as error:
        raise BadSettingError("variations", _(error.text)) from error
    for name, problem in (
        ("tile_set", _("That tile set is not for this game.")),
        ("layout", _("Only a race has a layout, and it must be published.")),
    ):
        design_id = getattr(gathering, f"{name}_id")
        if kind.design and kind.design.column == name:
            is_fresh = kind.design.can_be_fresh
            fits = designs_for(kind).filter(pk=design_id).exists() if design_id else is_fresh
            settle(name, fits, None if fits or is_fresh else built_in_design(kind), problem)
        else:
            settle(name, design_id is None, None, problem)
    settle(
        "clock_seconds",
        gathering.clock_seconds == STANDARD_CLOCK_S or gathering.has_custom_clock,
        STANDARD_CLOCK_S,
        _("Only a Magic Maze lobby may change the clock."),
    )


def _settings_of(earlier: Match, game: str | None) -> dict[str, Any]:
    is_known = earlier.is_over and may_watch(earlier, None)  # as a party's is not, while it plays
    can_repeat = earlier.kind.lobby and earlier.kind.deal_again and not earlier.is_withdrawn
    if not (is_known and can_repeat) or game not in (None, earlier.game):
        raise BadSettingError("deal", _("Name a finished match of this game."))
    varied = earlier.engine.variations(dealing.setup_of(earlier))
    return {"game": earlier.game, "level": earlier.level, "variations": dict(varied)}


def variations_in_words(gathering: Gathering) -> Iterator[tuple[str, list[str]]]:
    """Each one that is on, with what was chosen for it."""
    for offer in gathering.kind.variation_offers(gathering.level):
        if chosen := gathering.variations.get(offer.name):
            values = chosen if offer.kind == "many" else [chosen]
            yield _(offer.label), [_(each.label) for each in offer.choices if each.value in values]
