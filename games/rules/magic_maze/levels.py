"""The Tabletop campaign. A level is the one before it, or level 7, with a twist.

Which tiles a level uses is up to the tile set: each tile names the first level that holds it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any, Final

from games.rules.commands import COLOURS
from games.rules.magic_maze.changes import (
    FarSight,
    FarSightChanged,
    HandsChanged,
    Restriction,
    SquareSpent,
    TilesDiscarded,
)
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.exploring import restock
from games.rules.magic_maze.hands import TABLETOP_HANDS
from games.rules.magic_maze.ruleset import Hands, Ruleset
from games.rules.magic_maze.state import State
from games.rules.magic_maze.talk import open_talk
from games.rules.magic_maze.tiles import FeatureKind
from games.rules.words import gettext_noop as _

CRYSTAL_BALL_TILES: Final = 2
DISCARDS_PER_FLIP: Final = 2


def pass_hands_on_flip(draft: Draft) -> None:
    if draft.used_time_square and draft.state.seats > 1:
        hands = (draft.state.hands[-1], *draft.state.hands[:-1])
        draft.add(HandsChanged(hands, draft.state.rules.signallers(hands)))


def talk_when_green_explores(draft: Draft) -> None:
    if (draft.act.action, draft.act.hero) == ("explore", "green"):
        open_talk(draft)


def gaze_into_crystal_ball(draft: Draft) -> None:
    """A ball is spent by its second tile, or by walking away after its first."""
    act, sight = draft.act, draft.state.far_sight
    if act.hero != "purple" or act.origin is None:
        return
    if sight:
        tiles = sight.tiles - (act.action == "explore")
        if act.action == "explore" and tiles:
            draft.add(FarSightChanged(FarSight("purple", tiles)))
            return
        draft.add(FarSightChanged(None))
        if tiles < CRYSTAL_BALL_TILES:
            draft.add(SquareSpent(act.origin))
    at = draft.state.heroes["purple"]
    if at and draft.state.board.squares[at].kind == "crystal_ball" and at not in draft.state.spent:
        draft.add(FarSightChanged(FarSight("purple", CRYSTAL_BALL_TILES)))


def yellow_disables_cameras(draft: Draft) -> None:
    state, at = draft.state, draft.state.heroes["yellow"]
    if at and state.board.squares[at].kind == "camera" and at not in state.spent:
        draft.add(SquareSpent(at))


def cameras_watch_time_squares(state: State) -> Iterator[Restriction]:
    working = [camera for camera in state.board.all_of("camera") if camera.at not in state.spent]
    if len(working) >= 2:
        unused = tuple(each.at for each in state.board.all_of("time") if each.at not in state.spent)
        yield Restriction(COLOURS, unused, True, _("Two cameras are watching. Disable one first."))


def discard_on_flip(draft: Draft) -> None:
    if draft.used_time_square and (spare := Dealer(draft.state).spare_tiles(DISCARDS_PER_FLIP)):
        draft.add(TilesDiscarded(spare))
        restock(draft)


def one_hero_to_a_tile(state: State) -> Iterator[Restriction]:
    for hero, at in state.heroes.items():
        if at and not (tile := state.board.tile_at[at]).start:
            others = tuple(other for other in COLOURS if other != hero)
            squares = tuple(square.at for square in tile.squares)
            yield Restriction(others, squares, False, _("Another hero is on that tile."))


def deal_with_one_empty_hand(players: int, random: Random) -> Hands:
    hands = list(TABLETOP_HANDS[players - 1])
    hands.insert(random.randrange(players), ())
    return tuple(hands)


def seats_with_no_actions(hands: Hands) -> tuple[int, ...]:
    return tuple(seat for seat, hand in enumerate(hands) if not hand)


def deal_without_vortex(players: int, _random: Random) -> Hands:
    return tuple(tuple(a for a in hand if a != "vortex") for hand in TABLETOP_HANDS[players])


LEVELS: Final[dict[int, Ruleset]] = {
    1: Ruleset(
        name="tabletop",
        level=1,
        brief=_("All four heroes must stand on their items at once. Then all leave by one exit."),
        min_players=1,
        max_players=8,
        deal_hands=lambda players, _random: TABLETOP_HANDS[players],
        features=frozenset({"in", "out", "escalator", "item", "exit", "vortex", "time"}),
        slides=True,
        heroes_block=True,
        door_colour="hero",
        vortex_from="anywhere",
        theft="together",
        shared_exit=True,
        time_square="flip",
        talk="free",
        signal="pawn",
    )
}


def _add_level(
    brief: str,
    *,
    feature: FeatureKind | None = None,
    reaction: Callable[[Draft], None] | None = None,
    restriction: Callable[[State], Iterator[Restriction]] | None = None,
    **values: Any,
) -> None:
    number = len(LEVELS) + 1
    base = LEVELS[min(number - 1, 7)]
    rules = replace(
        base,
        level=number,
        brief=brief,
        features=base.features | ({feature} if feature else set()),
        reactions=base.reactions + ((reaction,) if reaction else ()),
        restrictions=base.restrictions + ((restriction,) if restriction else ()),
    )
    LEVELS[number] = replace(rules, **values)


_add_level(_("Each hero must leave by the exit of their own colour."), shared_exit=False)
_add_level(_("At each flip, every hand passes to the next seat."), reaction=pass_hands_on_flip)
_add_level(
    _("Only the orange hero passes low orange doors. When the green hero explores, you may talk."),
    feature="low_door",
    reaction=talk_when_green_explores,
)
_add_level(
    _("The purple hero on a crystal ball lets the explorer add two tiles at any open doors."),
    feature="crystal_ball",
    reaction=gaze_into_crystal_ball,
)
_add_level(
    _("While two cameras work, nobody may stop on an hourglass. The yellow hero disables them."),
    feature="camera",
    reaction=yellow_disables_cameras,
    restriction=cameras_watch_time_squares,
)
_add_level(_("Now there are four cameras."))
_add_level(_("The next tile is shown, so you can choose where it goes."), shows_next_tile=True)
_add_level(
    _("One player has no actions, and is the only one with the pawn."),
    min_players=3,
    deal_hands=deal_with_one_empty_hand,
    signallers=seats_with_no_actions,
)
_add_level(
    _("Each hero takes the next colour's item and exit: yellow, orange, green, purple, yellow."),
    wants=dict(zip(COLOURS, (*COLOURS[1:], COLOURS[0]), strict=True)),
)
_add_level(_("Each flip discards two tiles that are not needed to win."), reaction=discard_on_flip)
_add_level(_("Talk windows allow only emotes."), talk="emotes")
_add_level(
    _("Two malls, joined only by vortexes. Here they keep working after the alarm."),
    malls=2,
    vortex_after_alarm=True,
)
_add_level(_("There are no talk windows."), talk="never")
_add_level(_("There are no talk windows, and no pawn."), talk="never", signal="none")
_add_level(
    _("There are no vortexes."),
    features=LEVELS[7].features - {"vortex"},
    deal_hands=deal_without_vortex,
)
_add_level(_("No two heroes on one tile, the start tile aside."), restriction=one_hero_to_a_tile)
