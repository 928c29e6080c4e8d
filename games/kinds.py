"""One row for each kind of game. Other code asks a kind what it can do, never which one it is."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Final

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games import data
from games.bots.team import PARTNERS, RACERS
from games.kind_types import (
    Boards,
    DesignChoice,
    Kind,
    LobbyOptions,
    Order,
    Pages,
    Rules,
    UnknownKindError,
    Verdict,
)
from games.rules import progress
from games.rules.magic_maze import catalogue, deal
from games.rules.magic_maze.engine import engine_for
from games.rules.magic_maze.review import review
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.maze import engine as maze
from games.rules.maze import fresh
from games.rules.maze.state import MAX_RACERS, MIN_RACERS, Setup, as_race, deal_solo

MIN_STEP_MS: Final = 40  # under the rules versions that measure no effort
PARTY_RACERS: Final = 32

KINDS: Final[dict[str, Kind]] = {}  # in the order in which they are listed


def register(kind: Kind) -> Kind:
    if KINDS.setdefault(kind.name, kind) is not kind:
        raise ValueError(f"There is a kind of game named {kind.name!r} already.")
    return kind


def named(name: str) -> Kind:
    try:
        return KINDS[name]
    except KeyError:
        raise UnknownKindError(f"There is no kind of game named {name!r}.") from None


def where(that: Callable[[Kind], object]) -> dict[str, Kind]:
    return {name: kind for name, kind in KINDS.items() if that(kind)}


def choices(that: Callable[[Kind], object] = bool) -> list[tuple[str, StrOrPromise]]:
    return [(name, kind.label) for name, kind in where(that).items()]


def highest_level() -> int:
    return max(level for kind in KINDS.values() for level in kind.levels)


def lobby_choices() -> list[tuple[str, StrOrPromise]]:
    return choices(lambda kind: kind.lobby)


# The Maze.

_MAZE_RULES: Final = {1: Rules(maze.MAZE), 2: Rules(maze.MAZE_2), 3: Rules(maze.MAZE_3)}
_LAYOUTS: Final = DesignChoice("layout", data.STANDARD_LAYOUT, can_be_fresh=True)
_BY_PACE: Final = Verdict(by_pace=True, min_step_ms=MIN_STEP_MS)
_ABOUT_PACE: Final = _(
    "Your time is divided by the steps of the shortest route, "
    "so starting near the gold doesn't help."
)
_MAZE_PAGES: Final = Pages(
    play="frontend/match_maze.html",
    script="frontend/js/maze/page.js",
    replay="frontend/maze/replay.html",
    replay_script="frontend/js/replay/maze.js",
    result="frontend/maze/_result.html",
    rules_route="rules-maze",
)


def _deal_maze(order: Order) -> Setup:
    is_fresh = order.options.get("fresh")
    return fresh.deal(order.seed) if is_fresh else deal_solo(order.design, order.seed)


MAZE: Final = register(
    Kind(
        name="maze",
        label=_("Maze"),
        versions=_MAZE_RULES,
        deal=_deal_maze,
        deal_again=lambda setup, _order: setup,
        design=_LAYOUTS,
        starts_alone=True,
        verdict=replace(_BY_PACE, counts="unless_untouched"),
        boards=Boards(about=_ABOUT_PACE, filters=("fresh", "layout", "par"), ranks_overall=True),
        pages=replace(_MAZE_PAGES, start_route="maze", leads_back=False),
    )
)
SPRINT: Final = register(
    Kind(
        name="sprint",
        label=_("Sprint"),
        versions={1: Rules(maze.SPRINT), 2: Rules(maze.SPRINT_2)},
        deal=lambda order: fresh.deal_sprint(order.seed),
        deal_again=lambda setup, _order: setup,
        starts_alone=True,
        verdict=Verdict(min_step_ms=MIN_STEP_MS, counts="unless_untouched"),
        boards=Boards(about=_("Five new mazes on one clock. Every Sprint is just as hard.")),
        pages=replace(
            _MAZE_PAGES,
            play="frontend/maze/sprint.html",
            start_route="sprint",
            has_splits=True,
            leads_back=False,
        ),
    )
)
DAILY: Final = register(
    Kind(
        name="daily",
        label=_("Daily maze"),
        versions=_MAZE_RULES,
        verdict=_BY_PACE,
        boards=Boards(about=_ABOUT_PACE, filters=("day",)),
        pages=replace(_MAZE_PAGES, start_route="daily"),
    )
)
RACE: Final = register(
    Kind(
        name="race",
        label=_("Maze race"),
        versions=_MAZE_RULES,
        deal=lambda order: as_race(_deal_maze(order), order.seats, order.bots),
        deal_again=lambda setup, order: as_race(setup, order.seats, order.bots),
        design=_LAYOUTS,
        seats=range(MIN_RACERS, MAX_RACERS + 1),
        lobby=LobbyOptions(
            label=_("Maze race (2–8 players)"),
            position=4,
            quick_seats=MAX_RACERS,
            party_seats=PARTY_RACERS,
            brief=_("Same maze, same start, same step limit. The first to the goal wins."),
        ),
        bots=RACERS,
        progress=progress.of_racers,
        verdict=replace(_BY_PACE, has_places=True),
        boards=Boards(
            about=_("First places in races."), filters=("bots", "difficulty"), counts_wins=True
        ),
        pages=replace(
            _MAZE_PAGES,
            play="frontend/match_race.html",
            result="frontend/maze/_race_result.html",
            screen="frontend/screen/_race.html",
        ),
    )
)


# Magic Maze.


def magic_maze_rules(rulesets: Iterable[Ruleset]) -> Rules:
    by_level = {ruleset.level: ruleset for ruleset in rulesets}
    return Rules(engine_for(by_level.values()), by_level)


def _versions_of(game: str) -> dict[int, Rules]:
    return {number: magic_maze_rules(each) for number, each in catalogue.VERSIONS[game].items()}


def _deal_mall(order: Order) -> deal.Setup:
    table = (order.ruleset, order.design, order.seats, order.seed)
    return deal.deal(*table, bots=order.bots, clock_ms=order.clock_ms, options=order.options)


def _deal_mall_again(setup: deal.Setup, order: Order) -> deal.Setup:
    return deal.again(setup, order.ruleset, order.seats, bots=order.bots, clock_ms=order.clock_ms)


_ABOUT_TEAMS: Final = _("Each team's fastest escape. Teams with bots have their own leaderboard.")

CLASSIC: Final = register(
    Kind(
        name="classic",
        label=_("Classic"),
        versions=_versions_of("classic"),
        deal=_deal_mall,
        deal_again=_deal_mall_again,
        design=DesignChoice("tile_set", "classic", ruleset="classic"),
        lobby=LobbyOptions(
            label=_("Classic (4 players)"), position=2, quick_seats=4, has_custom_clock=True
        ),
        bots=PARTNERS,
        verdict=Verdict(is_shared=True),
        boards=Boards(about=_ABOUT_TEAMS, filters=("tile_set", "bots", "difficulty")),
        progress=progress.of_team,
        review=review,
        pages=Pages(
            play="frontend/match_magic_maze.html",
            script="frontend/js/magic-maze/main.js",
            replay="frontend/magic_maze/replay.html",
            replay_script="frontend/js/replay/magic-maze.js",
            result="frontend/magic_maze/_result.html",
            screen="frontend/screen/_magic_maze.html",
            rules_route="rules-magic-maze",
            scene="mall",
        ),
    )
)
MALL: Final = register(
    replace(
        CLASSIC,
        name="mall",
        label=_("Mall"),
        versions=_versions_of("mall"),
        design=DesignChoice("tile_set", "mall", ruleset="mall"),
        lobby=LobbyOptions(
            label=_("Mall (1–8 players)"), position=1, quick_seats=4, has_custom_clock=True
        ),
        boards=Boards(about=_ABOUT_TEAMS, filters=("tile_set", "players", "bots", "difficulty")),
    )
)
TABLETOP: Final = register(
    replace(
        CLASSIC,
        name="tabletop",
        label=_("Tabletop"),
        versions=_versions_of("tabletop"),
        design=DesignChoice("tile_set", "tabletop", ruleset="tabletop"),
        lobby=LobbyOptions(
            label=_("Tabletop campaign (1–8 players)"), position=3, has_custom_clock=True
        ),
        boards=Boards(
            about=_ABOUT_TEAMS, filters=("tile_set", "level", "players", "bots", "difficulty")
        ),
        is_campaign=True,
    )
)
DAILY_MALL: Final = register(
    replace(
        MALL,
        name="daily_mall",
        label=_("Daily mall"),
        deal=lambda order: _deal_mall(order._replace(design=data.tile_set("mall"))),
        deal_again=None,  # which would show today's to whoever has not played it
        design=None,
        lobby=LobbyOptions(
            label=_("Daily mall (1–8 players)"),
            position=5,
            brief=_("One mall a day, the same for everyone. Your first try counts."),
        ),
        boards=Boards(about=_ABOUT_TEAMS, filters=("day", "players", "bots", "difficulty")),
    )
)
TUTORIAL: Final = register(
    Kind(
        name="tutorial",
        label=_("Tutorial"),
        versions={1: Rules(CLASSIC.rules(1).engine)},  # a match's `level` is its lesson's number
        bots=PARTNERS,
        # Most lessons stop at their last goal, and would fill a newcomer's history as abandoned.
        verdict=Verdict(is_shared=True, counts="never"),
        review=review,
        pages=replace(CLASSIC.pages, leads_back=False),
    )
)
