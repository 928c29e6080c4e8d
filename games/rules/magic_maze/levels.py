"""The Tabletop campaign. A level is the one before it, or level 7, with a twist.

Which tiles a level uses is up to the tile set: each tile names the first level that holds it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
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
from games.rules.magic_maze.hands import deal_with_one_empty_hand as deal_with_one_empty_hand
from games.rules.magic_maze.hands import deal_without_vortex as deal_without_vortex
from games.rules.magic_maze.hands import seats_with_no_actions as seats_with_no_actions
from games.rules.magic_maze.ruleset import Ruleset, Stack
from games.rules.magic_maze.state import State
from games.rules.magic_maze.talk import open_talk
from games.rules.magic_maze.tiles import FeatureKind
from games.rules.magic_maze.twists import TWISTS, twisted
from games.rules.magic_maze.twists import one_hero_to_a_tile as one_hero_to_a_tile
from games.rules.words import gettext_noop as _

CRYSTAL_BALL_TILES: Final = 2
DISCARDS_PER_FLIP: Final = 2

STACK_SIZES: Final[dict[Stack, int]] = {"short": 11, "middle": 14}  # the full one has every tile
# Twists that make every way longer get a smaller mall. The other levels play the full stack.
CAMPAIGN_STACKS: Final[dict[int, Stack]] = {11: "short", 13: "middle", 16: "middle"}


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


LEVELS: Final[dict[int, Ruleset]] = {
    1: Ruleset(
        name="tabletop",
        level=1,
        brief=_("Get all four heroes onto their items at the same time. Then run for the exit!"),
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
        pawn_passes=True,
        options=frozenset({"twists", "solo_cards", "free_talk"}),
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
    base = LEVELS[number - 1]
    rules = replace(
        base,
        level=number,
        brief=brief,
        since=1,
        on_top=None,
        options=base.options - {"free_talk"},
        features=base.features | ({feature} if feature else set()),
        reactions=base.reactions + ((reaction,) if reaction else ()),
        restrictions=base.restrictions + ((restriction,) if restriction else ()),
    )
    LEVELS[number] = replace(rules, **values)


_add_level(_("Each hero must leave by the exit of their own colour."), shared_exit=False)
_add_level(_("When the timer flips, everyone swaps actions."), reaction=pass_hands_on_flip)
_add_level(
    _("Only the orange hero fits through low doors. When the green hero explores, you may talk."),
    feature="low_door",
    reaction=talk_when_green_explores,
)
_add_level(
    _("Put the purple hero on a crystal ball, and you can explore at any two doors."),
    feature="crystal_ball",
    reaction=gaze_into_crystal_ball,
    on_top="crystal_ball",
    since=2,
)
_add_level(
    _("Two cameras lock the hourglasses. Put the yellow hero on a camera to switch it off."),
    feature="camera",
    reaction=yellow_disables_cameras,
    restriction=cameras_watch_time_squares,
)
_add_level(_("Now there are four cameras."))
for _level, (_name, _twist) in enumerate(TWISTS.items(), start=8):
    LEVELS[_level] = replace(
        twisted(LEVELS[7], [_name]),
        level=_level,
        brief=_twist.brief,
        since=2 if _level in (9, 10, 11, 13, 17) else 1,
        options=LEVELS[7].options | {"stack"},
    )
SECOND_LEVELS: Final = tuple(LEVELS.values())
for _level, _stack in CAMPAIGN_STACKS.items():
    LEVELS[_level] = replace(LEVELS[_level], stack=_stack, since=3)


def _in_version_1(level: int) -> Ruleset:
    rules, base = SECOND_LEVELS[level - 1], LEVELS[7]
    own: dict[int, dict[str, Any]] = {
        10: {
            "brief": _(
                "Each hero takes the next colour's item and exit: "
                "yellow, orange, green, purple, yellow."
            ),
            "wants": dict(zip(COLOURS, (*COLOURS[1:], COLOURS[0]), strict=True)),
        },
        11: {
            "brief": _("When the timer flips, two spare tiles leave the game."),
            "reactions": (*base.reactions, discard_on_flip),
        },
        13: {
            "brief": _(
                "Two malls, joined only by vortexes. Here they keep working after the alarm."
            ),
            "malls": 2,
            "vortex_after_alarm": True,
        },
        17: {
            "brief": _("No two heroes on one tile, the start tile aside."),
            "restrictions": (*base.restrictions, one_hero_to_a_tile),
        },
    }
    return replace(
        replace(base, level=level, **own[level]) if level in own else rules,
        since=1,
        options=frozenset(),
        max_players=8,
        bots_replace_leavers=False,
        on_top=None,
        pawn_passes=False,
    )


FIRST_LEVELS: Final = tuple(map(_in_version_1, LEVELS))
