"""The twists of levels 8 to 17, each of which a lobby may also add to another level."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final

from games.rules.commands import COLOURS, Colour
from games.rules.engine import Ended, Ending, Status
from games.rules.magic_maze import hands
from games.rules.magic_maze.arrival import is_exit_for, suits
from games.rules.magic_maze.board import PlacedTile
from games.rules.magic_maze.changes import HeroLeft, Restriction
from games.rules.magic_maze.collapse import collapse_on_flip
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.state import State
from games.rules.magic_maze.tiles import FeatureKind
from games.rules.words import gettext_noop as _


def never_all_in_one_mall(state: State) -> Iterator[Restriction]:
    malls = {hero: mall_of(at) for hero, at in state.heroes.items() if at}
    for hero, mall in malls.items() if not state.alarm else ():
        if list(malls.values()).count(mall) == 1:
            vortexes = [each.at for each in state.board.all_of("vortex") if each.colour == hero]
            beyond = tuple(at for at in vortexes if mall_of(at) != mall)
            reason = _("The four heroes may never all be in one mall.")
            yield Restriction((hero,), beyond, True, reason)


def one_hero_to_a_tile(state: State) -> Iterator[Restriction]:
    for hero, at in state.heroes.items():
        if at and not (tile := state.board.tile_at[at]).start:
            others = tuple(other for other in COLOURS if other != hero)
            squares = tuple(square.at for square in tile.squares)
            yield Restriction(others, squares, False, _("Another hero is on that tile."))


def used_exits_block_their_tiles(state: State) -> Iterator[Restriction]:
    for tile in _tiles_left_by(state):
        squares = tuple(square.at for square in tile.squares)
        yield Restriction(COLOURS, squares, False, _("A hero has left by that tile."))


def lose_if_stranded(draft: Draft) -> None:
    """Spares the team the wait for the clock."""
    state = draft.state
    if any(isinstance(change, HeroLeft) for change in draft.changes) and not all(
        _may_get_out(state, hero) for hero in COLOURS
    ):
        draft.add(Ended(Status.LOST, Ending.NO_EXIT))


def _tiles_left_by(state: State) -> list[PlacedTile]:
    used = (each.at for each in state.board.all_of("exit") if each.at in state.spent)
    return [tile for at in used if not (tile := state.board.tile_at[at]).start]


def _may_get_out(state: State, hero: Colour) -> bool:
    rules, board, at = state.rules, state.board, state.heroes[hero]
    unlaid = (each for tile in state.stack for each in tile.all_of("exit"))
    if at is None or any(suits(rules, hero, each.colour) for each in unlaid):
        return True
    # Where the mall collapses, an exit that is cut off may yet be laid elsewhere.
    blocks = used_exits_block_their_tiles in rules.restrictions and not rules.collapses
    closed = [tile.origin for tile in _tiles_left_by(state)] if blocks else []
    within_reach = board.joined_to([board.tile_at[at].origin], avoiding=closed)
    exits = (each.at for each in board.all_of("exit") if is_exit_for(state, hero, each))
    return any(board.tile_at[each].origin in within_reach for each in exits)


@dataclass(frozen=True)
class Twist:
    label: str
    brief: str
    values: Mapping[str, Any] = field(default_factory=dict)  # for the ruleset's fields
    reactions: tuple[Callable[[Draft], None], ...] = ()
    restrictions: tuple[Callable[[State], Iterable[Restriction]], ...] = ()
    without: frozenset[FeatureKind] = frozenset()
    needs_four_exits: bool = False


# In the order of their levels.
TWISTS: Final[dict[str, Twist]] = {
    "next_tile": Twist(
        _("Next tile shown"),
        _("The next tile is shown, so you can choose where it goes."),
        {"shows_next_tile": True},
    ),
    "boss": Twist(
        _("One player is the boss"),
        _("One player is the boss. They can't move heroes, but only they can nudge."),
        {
            "min_players": 3,
            "max_players": 9,
            "deal_hands": hands.deal_with_one_empty_hand,
            "signallers": hands.seats_with_no_actions,
        },
    ),
    "other_colours": Twist(
        _("Any colour but your own"),
        _("Each hero needs an item and an exit of another colour. Each exit works only once."),
        {"other_colours": True, "exits_close": True},
        reactions=(lose_if_stranded,),
        needs_four_exits=True,
    ),
    "collapse": Twist(
        _("Collapsing mall"),
        _("When the timer flips, the two marked tiles vanish. If none are marked, you lose!"),
        {"collapses": True},
        reactions=(collapse_on_flip,),
    ),
    "emotes": Twist(
        _("Only emotes"), _("When it's time to talk, you can only send emotes."), {"talk": "emotes"}
    ),
    "two_malls": Twist(
        _("Two malls"),
        _("Two malls! Vortexes link them until the alarm. Keep at least one hero in each."),
        {"malls": 2, "malls_apart": True, "vortex_from": "own", "shows_next_tile": True},
        restrictions=(never_all_in_one_mall,),
        needs_four_exits=True,
    ),
    "no_talk": Twist(
        _("Never talk"), _("No talking, not even when the timer flips."), {"talk": "never"}
    ),
    "no_pawn": Twist(
        _("Never talk or nudge"),
        _("No talking and no nudging. Watch each other closely!"),
        {"talk": "never", "signal": "none"},
    ),
    "no_vortex": Twist(
        _("No vortexes"),
        _("There are no vortexes."),
        {"deal_hands": hands.deal_without_vortex},
        without=frozenset({"vortex"}),
    ),
    "one_per_tile": Twist(
        _("One hero to a tile"),
        _("One hero to a tile, except the start tile. When a hero escapes, that tile shuts."),
        {"exits_close": True},
        reactions=(lose_if_stranded,),
        restrictions=(one_hero_to_a_tile, used_exits_block_their_tiles),
        needs_four_exits=True,
    ),
}


def twisted(rules: Ruleset, names: Iterable[str]) -> Ruleset:
    """Adds twists. Does not check that they go together."""
    chosen = {*rules.twists, *names}
    rules = replace(rules, twists=tuple(name for name in TWISTS if name in chosen))
    # Backwards, so that the empty hand is still dealt where there are no vortexes.
    for twist in (TWISTS[name] for name in reversed(rules.twists)):
        rules = replace(
            rules,
            features=rules.features - twist.without,
            reactions=tuple(dict.fromkeys(rules.reactions + twist.reactions)),
            restrictions=tuple(dict.fromkeys(rules.restrictions + twist.restrictions)),
            **twist.values,
        )
    return rules
