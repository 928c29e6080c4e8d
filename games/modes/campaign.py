"""How far a player has come in the Tabletop campaign."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from django.db.models import Min, Q
from django.dispatch import receiver
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.models import ClearedLevel, Match, Player, Seat
from games.models.match import ON_OWN_MAPS, Unranked
from games.results.entering import match_judged
from games.rules.engine import Status
from games.rules.magic_maze.levels import LEVELS
from games.rules.magic_maze.ruleset import Ruleset

NAMES: Final = (
    _("The First Job"),
    _("Four Ways Out"),
    _("The Big Swap"),
    _("Mind Your Head"),
    _("Second Sight"),
    _("Say Cheese"),
    _("Eyes Everywhere"),
    _("Sneak Peek"),
    _("The Mastermind"),
    _("Mix-Up"),
    _("Closing Down"),
    _("Funny Faces"),
    _("Double Trouble"),
    _("Not a Word"),
    _("Mind Readers"),
    _("The Long Walk"),
    _("Personal Space"),
)
# The time for three stars grows with the mall, up to level 7. Two stars allow two minutes more.
FIRST_THREE_STARS_MS: Final = 180_000
MORE_FOR_EACH_LEVEL_MS: Final = 20_000
LARGEST_MALL_LEVEL: Final = 7
MORE_FOR_TWO_STARS_MS: Final = 120_000


class LevelProgress(NamedTuple):
    rules: Ruleset
    cleared: bool  # by any win, also with a longer clock or other options
    best_ms: int | None  # the fastest escape by the standard rules, on the standard clock

    @property
    def number(self) -> int:
        return self.rules.level or 0

    @property
    def name(self) -> str:
        return gettext(NAMES[self.number - 1])

    @property
    def star_limits_ms(self) -> tuple[int, int]:
        """The slowest escapes that earn two stars, and three."""
        growth = min(self.number, LARGEST_MALL_LEVEL) - 1
        three = FIRST_THREE_STARS_MS + growth * MORE_FOR_EACH_LEVEL_MS
        return three + MORE_FOR_TWO_STARS_MS, three

    @property
    def stars(self) -> int:
        if self.best_ms is None:
            return int(self.cleared)
        return 1 + sum(self.best_ms <= limit for limit in self.star_limits_ms)


@receiver(match_judged)
def update(match: Match, seats: Sequence[Seat], **_signal: Any) -> None:
    """Works the match's level out afresh for its players, so that a void can take it back."""
    if not (match.kind.is_campaign and match.level and match.status == Status.WON):
        return
    wins = Seat.objects.filter(game=match.game, level=match.level, status=Status.WON)
    wins = wins.exclude(unranked__in=[*ON_OWN_MAPS, Unranked.VOID]).order_by()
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
