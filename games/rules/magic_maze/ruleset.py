"""The ways in which one game of Magic Maze may differ from another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Literal

from games.rules.commands import COLOURS, Colour, Hands

if TYPE_CHECKING:
    from games.rules.magic_maze.changes import Restriction
    from games.rules.magic_maze.draft import Draft
    from games.rules.magic_maze.state import State
    from games.rules.magic_maze.tiles import FeatureKind, RulesetName


Stack = Literal["short", "middle", "full"]


def every_seat(hands: Hands) -> tuple[int, ...]:
    return tuple(range(len(hands)))


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    name: RulesetName
    level: int | None = None
    brief: str = ""  # what is new in this level, for the lobby and the countdown
    since: int = 1  # the rules version from which this level's results can be compared

    options: frozenset[str] = frozenset()  # what a lobby may change: see `options`
    twists: tuple[str, ...] = ()  # by name, the level's own included
    briefs: tuple[str, ...] = ()  # one for each change that a lobby made; any makes it unranked

    min_players: int
    max_players: int
    deal_hands: Callable[[int, Random], Hands]
    solo_cards: bool = False
    bots_replace_leavers: bool = True
    # A tile's other features are left off the board.
    features: frozenset[FeatureKind]
    stack: Stack = "full"
    on_top: FeatureKind | None = None  # a tile with this is the first in the stack
    collapses: bool = False  # each flip sends tiles back
    malls: int = 1
    malls_apart: bool = False  # a vortex only leads to the other mall

    slides: bool  # a move may be longer than one square
    heroes_block: bool
    # What the colour of an out door means: nothing, the tile it draws, or who may explore there.
    door_colour: Literal["none", "tile", "hero"]
    shows_next_tile: bool = False
    # From a vortex of the hero's colour; from a vortex of any colour; from any square.
    vortex_from: Literal["own", "any", "anywhere"]
    vortex_after_alarm: bool = False
    theft: Literal["one_by_one", "together"]
    shops: bool = False  # items are drawn as shops
    shared_exit: bool
    # The colour of the item and the exit that each hero is after.
    wants: Mapping[Colour, Colour] = field(default_factory=lambda: {c: c for c in COLOURS})
    other_colours: bool = False  # in place of `wants`: any colour but the hero's own
    exits_close: bool = False  # once they have served
    time_square: Literal["bonus", "flip"]

    talk: Literal["never", "free", "emotes", "always"]  # what a talk window allows; or no silence
    signal: Literal["ping", "pawn", "none"]
    signallers: Callable[[Hands], tuple[int, ...]] = every_seat
    pawn_passes: bool = False  # its holder may give it to somebody else

    # Twists. A reaction sees each accepted action and may add changes to it. A restriction
    # names squares that some heroes must keep off; clients and bots get the result as data.
    reactions: tuple[Callable[[Draft], None], ...] = ()
    restrictions: tuple[Callable[[State], Iterable[Restriction]], ...] = ()
