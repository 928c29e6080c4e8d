"""Badges for a profile. None is stored: they follow from results, so a void takes one back."""

from typing import Final, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import kinds
from games.models import Player, Seat
from games.models.match import Unranked

SUNDAY: Final = 7


class Badge(NamedTuple):
    name: StrOrPromise
    task: StrOrPromise
    wins: Q  # which wins count for it
    goal: int = 1
    of_different: str = "pk"


class Progress(NamedTuple):
    badge: Badge
    done: int

    @property
    def is_earned(self) -> bool:
        return self.done >= self.badge.goal


_MAZE = Q(par__isnull=False)
_PERFECT = Q(steps=F("par"))
_SPRINT = Q(game=kinds.SPRINT.name)
_DAILY = Q(game=kinds.DAILY.name)
_ESCAPE = Q(par__isnull=True)
_OTHER_PEOPLE = Seat.objects.filter(match=OuterRef("match"), is_bot=False).exclude(
    pk=OuterRef("pk")
)
_IN_COMPANY = Q(Exists(_OTHER_PEOPLE))

BADGES: Final = (
    Badge(_("First gold"), _("Solve a maze."), _MAZE),
    Badge(_("Not a step wasted"), _("Take the shortest route."), _PERFECT),
    Badge(_("Pathfinder"), _("Take the shortest route 25 times."), _PERFECT, 25),
    Badge(_("Maze master"), _("Solve 100 mazes."), _MAZE, 100),
    Badge(_("Sprinter"), _("Finish a Sprint."), _SPRINT),
    Badge(
        _("Lightning"), _("Finish a Sprint in under 25 seconds."), _SPRINT & Q(time_ms__lt=25_000)
    ),
    Badge(_("Daily habit"), _("Solve 7 daily mazes at the first try."), _DAILY, 7),
    Badge(
        _("Sunday giant"),
        _("Solve a Sunday's daily maze at the first try."),
        _DAILY & Q(match__day__iso_week_day=SUNDAY),
    ),
    Badge(
        _("Front runner"),
        _("Win a race against another person."),
        Q(game=kinds.RACE.name) & _IN_COMPANY,
    ),
    Badge(_("Great escape"), _("Win a game of Magic Maze."), _ESCAPE),
    Badge(_("Dream team"), _("Win Magic Maze with another person."), _ESCAPE & _IN_COMPANY),
    Badge(
        _("Master thief"),
        _("Win 7 levels of the campaign."),
        Q(game=kinds.TABLETOP.name),
        goal=7,
        of_different="level",
    ),
)


def earning_wins(player: Player) -> QuerySet[Seat]:
    """Those on the site's own maps that are ranked, or will be once a guest signs up."""
    return player.seats.filter(
        Q(match__layout=None) | Q(match__layout__built_in=True),
        Q(match__tile_set=None) | Q(match__tile_set__built_in=True),
        score__isnull=False,
        unranked__in=["", Unranked.GUEST],
    )


def progress(player: Player) -> list[Progress]:
    counts = {
        f"badge_{index}": Count(badge.of_different, filter=badge.wins, distinct=True)
        for index, badge in enumerate(BADGES)
    }
    done = earning_wins(player).aggregate(**counts)
    return [Progress(badge, done[name]) for badge, name in zip(BADGES, counts, strict=True)]
