"""The questions that the site asks about a kind of game. `games.kinds` has the answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

from django.utils.translation import gettext, gettext_noop
from django_stubs_ext import StrOrPromise

from games.bots.team import Bots
from games.rules.engine import AnyEngine, Event
from games.rules.magic_maze import options
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.progress import Progress
from games.rules.variations import BadOptionError, Offer

# Each is a key of `games.results.filters.FILTERS`.
FilterName = Literal[
    "layout", "tile_set", "par", "level", "players", "day", "bots", "difficulty", "fresh"
]


class UnknownKindError(LookupError):
    """This release has no such kind of game, or no such version of its rules."""


@dataclass(frozen=True)
class Rules:
    """One version of a kind's rules. Once it is released, it never changes."""

    engine: AnyEngine
    rulesets: Mapping[int | None, Ruleset] = field(default_factory=dict)  # Magic Maze's, by level


class Order(NamedTuple):
    """All that a deal is made from."""

    seed: int
    seats: int
    bots: frozenset[int]
    design: Any  # the layout or tile set, if the kind has one and the maze is not to be fresh
    ruleset: Any  # the level's, if the kind has any
    clock_ms: int | None
    options: Mapping[str, Any] = MappingProxyType({})  # which each kind's deal reads for itself


class Setup(Protocol):
    """What the site reads of any engine's stored start. One that is scored by pace adds `par`."""

    @property
    def bots(self) -> frozenset[int]: ...
    @property
    def countdown_ms(self) -> int: ...
    @property
    def clock_ms(self) -> int | None: ...


class DesignChoice(NamedTuple):
    """What a kind is played on, of the things that admins publish."""

    column: Literal["layout", "tile_set"]  # of a match and of a lobby
    built_in: str  # the default's slug
    ruleset: str | None = None  # that a tile set must be made for
    can_be_fresh: bool = False  # with the option `fresh`, one is generated for the match


@dataclass(frozen=True, kw_only=True)
class LobbyOptions:
    """Besides these, a lobby offers the kind's levels and designs."""

    label: StrOrPromise  # in the menu of games
    position: int  # in that menu
    brief: StrOrPromise = ""  # unless its ruleset has one
    has_custom_clock: bool = False
    quick_seats: int = 0  # the size of a full table of strangers; 0 if there is no quick play
    party_seats: int = 4  # the most at one table of a party


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How a finished match is judged."""

    is_shared: bool = False  # by a team, which is ranked as one
    has_places: bool = False
    by_pace: bool = False  # scored by the time for each step of par, and not by the time
    min_step_ms: int = 0  # anything faster is taken for a script
    counts: Literal["always", "unless_untouched", "never"] = "always"  # in histories and totals


@dataclass(frozen=True, kw_only=True)
class Boards:
    about: StrOrPromise
    filters: tuple[FilterName, ...] = ()
    counts_wins: bool = False  # in place of scores, and so with no records
    ranks_overall: bool = False  # a result is told its rank on the board with no filter

    @property
    def is_daily(self) -> bool:
        return "day" in self.filters


@dataclass(frozen=True, kw_only=True)
class Pages:
    """Templates, static files and routes by name. Only the app that has them looks them up."""

    play: str
    script: str
    replay: str
    replay_script: str
    result: str = "frontend/_result_summary.html"
    screen: str = ""  # a match on a lobby's shared screen
    start_route: str = "lobbies"
    rules_route: str = "home"
    scene: str = "maze"  # the picture in a link's preview
    has_splits: bool = False  # a run is compared with the runner's best as it goes
    leads_back: bool = True  # the home page links to a match that is still on


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    name: str  # stored with each match, so it never changes; at most 10 characters
    label: StrOrPromise
    versions: Mapping[int, Rules]  # new matches get the highest
    pages: Pages
    deal: Callable[[Order], Setup] | None = None  # None: its module in `games.modes` deals it
    # A stored start for another lineup: the order's seed and design are not read.
    deal_again: Callable[[Any, Order], Setup] | None = None
    design: DesignChoice | None = None
    seats: range = range(1, 2)  # unless its ruleset says otherwise
    starts_alone: bool = False  # by one request, which abandons the player's last such match
    lobby: LobbyOptions | None = None
    bots: Bots | None = None
    verdict: Verdict = Verdict()
    boards: Boards | None = None
    is_campaign: bool = False
    # How far each side is, for a party's standings: from a state and the match's time.
    progress: Callable[[Any, int], Sequence[Progress]] | None = None
    # For its replay: what the events, number of seats, first moment and first state add up to.
    review: Callable[[Sequence[Event[Any]], int, int, Any], Any] | None = None

    @property
    def version(self) -> int:
        return max(self.versions)

    def rules(self, version: int | None = None) -> Rules:
        """Those that a match was dealt under, or else today's."""
        try:
            return self.versions[self.version if version is None else version]
        except KeyError:
            raise UnknownKindError(f"{self.name} has no rules version {version}.") from None

    @property
    def levels(self) -> list[int]:
        return [level for level in self.rules().rulesets if level is not None]

    def ruleset(self, level: int | None) -> Ruleset | None:
        return self.rules().rulesets.get(level)

    def seats_at(self, level: int | None, variations: Mapping[str, Any] | None = None) -> range:
        ruleset = self.ruleset(level)
        if ruleset and variations:
            return options.seats(ruleset, variations)
        return range(ruleset.min_players, ruleset.max_players + 1) if ruleset else self.seats

    def brief(self, level: int | None) -> str:
        """The game in a sentence, in the active language."""
        if ruleset := self.ruleset(level):
            return gettext(ruleset.brief) if ruleset.brief else ""
        return str(self.lobby.brief) if self.lobby else ""

    def variation_offers(self, level: int | None) -> Sequence[Offer]:
        ruleset = self.ruleset(level)
        return options.offers(ruleset) if ruleset else ()

    def clean_variations(self, level: int | None, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """The choice without what changes nothing. Raises `BadOptionError`."""
        ruleset = self.ruleset(level)
        if ruleset is None and chosen:
            raise BadOptionError("variations", gettext_noop("This game has no variations."))
        return options.clean(ruleset, chosen) if ruleset else {}

    def fitting_variations(self, level: int | None, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """What is left of a choice that was made for another game or level."""
        ruleset = self.ruleset(level)
        return options.fitting(ruleset, chosen) if ruleset else {}

    @property
    def is_daily(self) -> bool:
        """Everybody gets the same deal for a day, and it is secret until they have played it."""
        return self.boards is not None and self.boards.is_daily

    @property
    def keeps_records(self) -> bool:
        return self.boards is not None and not self.boards.counts_wins
