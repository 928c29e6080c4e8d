"""The ways to narrow a leaderboard, each stated once. A kind names those that it has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar, Final, TypeAlias

from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise
from rest_framework import serializers

from games.kind_types import Kind
from games.models import Match
from games.models.design import DesignVersion, menu_for
from games.models.match import DIFFICULTY_CHOICES
from games.rules.magic_maze.levels import LEVELS
from games.rules.maze.layout import fair_starts
from games.rules.maze.state import MAX_RACERS

MAX_NUMBER: Final = 32_767

AnyField: TypeAlias = "serializers.Field[Any, Any, Any, Any]"


@dataclass(frozen=True, kw_only=True)
class Filter:
    """A whole number from a list. A board holds every filter as a number, and 0 for any."""

    widget: ClassVar[str] = "select"
    apart: ClassVar[Sequence[int]] = ()  # the values that no board mixes with 0 or each other

    name: str  # in query strings
    label: StrOrPromise
    help: str
    of_result: Callable[[Match, int], Any]  # from a match and its number of seats
    # Those that are worth offering, given the kind and the layout or tile set that is shown.
    numbers: Callable[[Kind, Any], Sequence[int]] = lambda _kind, _design: ()
    words: Callable[[int], str] = lambda _number: ""  # in a board's name
    most: int = MAX_NUMBER
    needs_design: bool = False  # it means something only on one layout or tile set

    @property
    def keeps_apart(self) -> bool:
        return bool(self.apart)

    @property
    def column(self) -> str:
        """Of `Leaderboard`."""
        return self.name

    def field(self) -> AnyField:
        return serializers.IntegerField(
            required=False, min_value=1, max_value=self.most, help_text=self.help
        )

    def options(self, kind: Kind, design: DesignVersion | None) -> list[tuple[Any, Any]]:
        return [(number, number) for number in self.numbers(kind, design)]

    def to_number(self, value: Any) -> int:
        return int(value)

    def to_parameters(self, number: int, design: DesignVersion | None) -> dict[str, Any]:
        return {self.name: number}


class FlagFilter(Filter):
    widget = "checkbox"
    apart = (1,)

    def field(self) -> AnyField:
        return serializers.BooleanField(default=False, help_text=self.help)


class DifficultyFilter(Filter):
    """Normal is 0, since every result was normal before there was a choice."""

    apart = (1, 2)
    NAMES: ClassVar = ("normal", "easy", "hard")

    def field(self) -> AnyField:
        return serializers.ChoiceField(DIFFICULTY_CHOICES, required=False, help_text=self.help)

    def options(self, kind: Kind, design: DesignVersion | None) -> list[tuple[Any, Any]]:
        return [(name, dict(DIFFICULTY_CHOICES)[name]) for name in self.NAMES]

    def to_number(self, value: str) -> int:
        return self.NAMES.index(value)

    def to_parameters(self, number: int, design: DesignVersion | None) -> dict[str, Any]:
        return {self.name: self.NAMES[number]}


class DayFilter(Filter):
    widget = "date"

    def field(self) -> AnyField:
        return serializers.DateField(required=False, help_text=self.help)

    def to_number(self, value: date) -> int:
        return value.toordinal()

    def to_parameters(self, number: int, design: DesignVersion | None) -> dict[str, Any]:
        return {self.name: date.fromordinal(number)}


class DesignFilter(Filter):
    """Asked for by slug and version number, and held as that version's `board_id`."""

    @property
    def column(self) -> str:
        return "version"

    def field(self) -> AnyField:
        return serializers.SlugField(required=False, help_text=self.help)

    def options(self, kind: Kind, design: DesignVersion | None) -> list[tuple[Any, Any]]:
        return list(menu_for(kind).values_list("slug", "title"))

    def to_parameters(self, number: int, design: DesignVersion | None) -> dict[str, Any]:
        if design is None:
            return {}
        is_current = design.pk == design.design.current_id
        return {self.name: design.design.slug} | ({} if is_current else {"version": design.number})


FILTERS: Final[dict[str, Filter]] = {
    each.name: each
    for each in (
        DesignFilter(
            name="layout",
            label=_("Layout"),
            help="Maze: a layout's slug.",
            of_result=lambda match, _seats: match.layout and match.layout.board_id,
        ),
        DesignFilter(
            name="tile_set",
            label=_("Tile set"),
            help="Magic Maze: a tile set's slug.",
            of_result=lambda match, _seats: match.tile_set and match.tile_set.board_id,
        ),
        Filter(
            name="par",
            label=_("Route length"),
            help="Maze: starts of this par. Without `layout`, on the standard one.",
            of_result=lambda match, _seats: match.par,
            numbers=lambda _kind, design: sorted(set(fair_starts(design.value).values())),
            words=lambda par: _("route of %d steps") % par,
            needs_design=True,
        ),
        Filter(
            name="level",
            label=_("Level"),
            help="Tabletop: the level.",
            of_result=lambda match, _seats: match.level,
            numbers=lambda kind, _design: kind.levels,
            words=lambda level: _("level %d") % level,
            most=max(LEVELS),
        ),
        Filter(
            name="players",
            label=_("Players"),
            help="Mall and Tabletop: the number of seats.",
            of_result=lambda _match, seats: seats,
            numbers=lambda _kind, _design: range(1, MAX_RACERS + 1),
            words=lambda seats: ngettext("%d player", "%d players", seats) % seats,
            most=MAX_RACERS,
        ),
        DayFilter(
            name="day",
            label=_("Day"),
            help="The dailies: one day's board.",
            of_result=lambda match, _seats: match.day,
            words=lambda ordinal: date_format(date.fromordinal(ordinal)),
        ),
        FlagFilter(
            name="bots",
            label=_("With bots"),
            help="The board for play with bots.",
            of_result=lambda match, _seats: match.with_bots,
            words=lambda _one: str(_("with bots")),
        ),
        DifficultyFilter(
            name="difficulty",
            label=_("Bots' skill"),
            help="With `bots`: how well they play. The default is `normal`.",
            of_result=lambda match, _seats: match.difficulty,
            words=lambda number: str(_("easy") if number == 1 else _("hard")),
        ),
        FlagFilter(
            name="fresh",
            label=_("Fresh mazes"),
            help="Maze: the board for generated layouts.",
            of_result=lambda match, _seats: match.is_fresh,
            words=lambda _one: str(_("fresh")),
        ),
        FlagFilter(
            name="programs",
            label=_("Programs"),
            help="The board for what API tokens played.",
            of_result=lambda _match, _seats: False,  # see `games.results.programs`
            words=lambda _one: str(_("programs")),
        ),
    )
}


def filters_of(kind: Kind) -> list[Filter]:
    return [FILTERS[name] for name in (*kind.boards.filters, "programs")] if kind.boards else []
