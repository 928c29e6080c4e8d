from dataclasses import fields
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from games.data import tile_set
from games.rules.commands import ACTIONS, COLOURS, Signal
from games.rules.magic_maze.deal import begin, deal
from games.rules.magic_maze.hands import TABLETOP_HANDS
from games.rules.magic_maze.levels import FIRST_LEVELS, LEVELS, SECOND_LEVELS, STACK_SIZES
from tests.games.rules.magic_maze.cast import FOUR_HANDS, flip, hall, room
from tests.support.ascii_board import Mall, tile

BALL_AND_THREE_DOORS = """
    P   b  dy  .
    dg  .  .   .
    .   .  .   do"""


def built_in(level):
    return deal(LEVELS[level], tile_set("tabletop"), 4, seed=level)


def test_the_stack_grows_up_to_level_7():
    sizes = [len(built_in(level).stack) for level in LEVELS]
    assert sizes[:7] == [8, 11, 11, 13, 14, 16, 18]
    assert sizes[7:] == [18, 18, 18, 11, 18, 14, 18, 18, 14, 18]


@pytest.mark.parametrize("level", range(2, 18))
def test_levels_up_to_7_add_up_and_each_later_one_is_level_7_with_a_twist(level):
    rules, base = LEVELS[level], LEVELS[min(level - 1, 7)]
    assert set(base.reactions) <= set(rules.reactions)
    assert set(base.restrictions) <= set(rules.restrictions)
    assert base.features - {"vortex"} <= rules.features
    changed = [f.name for f in fields(rules) if getattr(rules, f.name) != getattr(base, f.name)]
    assert changed[:2] == ["level", "brief"]
    assert len(set(changed[2:]) - {"since", "options", "twists", "stack"}) <= 5
    assert len(rules.twists) == (level > 7)


def test_a_level_that_changed_in_version_2_says_so_and_the_others_are_as_they_were():
    for old, new in zip(FIRST_LEVELS, SECOND_LEVELS, strict=True):
        changed = {f.name for f in fields(new) if getattr(old, f.name) != getattr(new, f.name)}
        everywhere = {"options", "bots_replace_leavers", "pawn_passes"}
        assert (changed == everywhere) is (new.since == 1), new.level


def test_version_3_changes_only_three_stacks():
    pairs = zip(SECOND_LEVELS, LEVELS.values(), strict=True)
    changed = [(new.level, old.stack, new.since) for old, new in pairs if old != new]
    assert changed == [(11, "full", 3), (13, "full", 3), (16, "full", 3)]


@pytest.mark.parametrize(("level", "green"), [(1, None), (2, (1, 0))])
def test_level_1_has_one_exit_for_all_and_level_2_one_for_each_colour(level, green):
    mall = Mall(LEVELS[level], "G  xp  xy  Y", alarm=True)
    mall.act("green", "east")
    mall.act("yellow", "west")
    assert (mall.at("green"), mall.at("yellow")) == (green, None)


def test_level_3_passes_every_hand_to_the_next_seat_at_each_flip():
    assert flip(Mall(LEVELS[2], "Y  t", hands=FOUR_HANDS)).state.hands == FOUR_HANDS
    mall = flip(Mall(LEVELS[3], "Y  t  .", hands=FOUR_HANDS))
    mall.act("yellow", "east")
    assert mall.state.hands == tuple(FOUR_HANDS[seat] for seat in (3, 0, 1, 2))


def test_level_4_lets_only_the_orange_hero_through_low_doors():
    mall = Mall(
        LEVELS[4],
        """
        O _ .  .
        . _ Y  .""",
    )
    assert mall.why_not("yellow", "west") == "Only the orange hero fits through."
    mall.act("orange", "east", (2, 0))
    assert mall.at("orange") == (2, 0)


@pytest.mark.parametrize(
    ("level", "hero", "talk"), [(3, "green", False), (4, "green", True), (4, "yellow", False)]
)
def test_level_4_opens_a_talk_window_when_the_green_hero_explores(level, hero, talk):
    mall = Mall(
        LEVELS[level],
        """
        .     .  Y+dy
        G+dg  .  .""",
        hall("a"),
    )
    mall.act(hero, "explore")
    assert mall.may_say() is talk


def test_level_5_lets_purple_on_a_crystal_ball_add_two_tiles_at_any_doors_once():
    mall = Mall(LEVELS[5], BALL_AND_THREE_DOORS, *map(hall, "abc"))
    mall.why_not("purple", "explore", (2, 0))
    for way in ("east", "west", "east"):
        mall.act("purple", way)
    mall.act("purple", "explore", (2, 0))
    mall.act("purple", "explore", (0, 1))
    assert mall.placed == ["a", "b"]
    mall.why_not("purple", "explore", (3, 2))
    for way in ("west", "east"):
        mall.act("purple", way)
    mall.why_not("purple", "explore", (3, 2))


def test_level_5_and_no_other_has_a_tile_with_a_ball_on_top():
    def on_top(level):
        deals = (deal(LEVELS[level], tile_set("tabletop"), 4, seed) for seed in range(10))
        return [bool(setup.stack[0].all_of("crystal_ball")) for setup in deals]

    assert all(on_top(5))
    assert not all(on_top(6))


def test_level_5_spends_a_ball_that_purple_leaves_after_one_tile():
    mall = Mall(LEVELS[5], BALL_AND_THREE_DOORS, *map(hall, "abc"))
    mall.act("purple", "east")
    mall.act("purple", "explore", (2, 0))
    mall.act("purple", "west")
    assert (mall.state.far_sight, mall.state.spent) == (None, {(1, 0)})


@pytest.mark.parametrize(("level", "hero", "mark"), [(4, "purple", "P"), (5, "green", "G")])
def test_a_crystal_ball_is_nothing_before_level_5_or_to_other_heroes(level, hero, mark):
    mall = Mall(LEVELS[level], f"{mark}  b  dy", hall("a"))
    mall.act(hero, "east")
    assert "stand on the door" in mall.why_not(hero, "explore", (2, 0))


def test_level_6_keeps_heroes_off_time_squares_until_yellow_disables_a_camera():
    mall = Mall(
        LEVELS[6],
        """
        G  t  .
        Y  c  .
        O  c  .""",
    )
    mall.wait(100_000)
    mall.act("orange", "east")
    mall.act("yellow", "east", (2, 1))
    assert "cameras" in mall.why_not("green", "east")
    mall.act("green", "east", (2, 0))
    mall.act("yellow", "west")
    mall.act("green", "west")
    assert mall.seconds_left == 100


def test_level_6_counts_a_camera_from_when_it_is_revealed():
    mall = Mall(LEVELS[6], "t  G  Y+dy  c", room("watched", "c"))
    assert not mall.state.restrictions
    mall.act("yellow", "explore")
    assert "cameras" in mall.why_not("green", "west")


@pytest.mark.parametrize(("level", "cameras"), [(5, 0), (6, 2), (7, 4)])
def test_level_6_has_two_cameras_and_level_7_four(level, cameras):
    setup = built_in(level)
    assert sum(len(each.all_of("camera")) for each in (setup.start_tile, *setup.stack)) == cameras


def test_level_8_shows_the_next_tile():
    stack = hall("a"), hall("b")
    assert Mall(LEVELS[7], ".  .  Y+dy", *stack).view()["next_tile"] is None
    mall = Mall(LEVELS[8], ".  .  Y+dy", *stack)
    assert mall.view()["next_tile"].id == "a"
    mall.act("yellow", "explore")
    assert (mall.placed, mall.view()["next_tile"].id) == (["a"], "b")


def test_level_8_does_not_show_a_tile_that_the_draw_will_pass_over():
    mall = Mall(LEVELS[8], ".  .  Y+dy", room("empty"), hall("hall"), room("shop", "iy"))
    shown = mall.view()["next_tile"].id
    mall.act("yellow", "explore")
    assert mall.placed == [shown] == ["hall"]


@pytest.mark.parametrize("players", range(3, 10))
def test_level_9_leaves_one_of_three_or_more_players_with_no_actions(players):
    hands = LEVELS[9].deal_hands(players, Random(players))
    assert (LEVELS[9].min_players, LEVELS[9].max_players) == (3, 9)
    assert (len(hands), hands.count(())) == (players, 1)
    assert set().union(*hands) == set(ACTIONS)


def test_level_9_gives_the_pawn_only_to_whoever_has_no_actions():
    mall = Mall(LEVELS[9], "Y  t", hands=((), *TABLETOP_HANDS[2]))
    assert mall.refuse(1, Signal(2)).code == "not_your_action"
    mall.accept(0, Signal(2))
    assert mall.refuse(2, Signal(1)).code == "not_your_action"
    flip(mall)
    assert mall.refuse(0, Signal(2)).code == "not_your_action"
    mall.accept(1, Signal(2))


def test_level_10_lets_a_hero_take_any_item_and_any_exit_but_their_own():
    mall = Mall(
        LEVELS[10],
        """
        Y  iy  ig  xp
        O  .   ip  xy
        G  .   io  xo
        P  .   iy  xg""",
    )
    for hero, to in (("yellow", 1), ("orange", 2), ("green", 2), ("purple", 2)):
        mall.act(hero, "east", (to, mall.at(hero)[1]))
    assert not mall.state.alarm
    mall.act("yellow", "east")
    loot = {"yellow": "green", "orange": "purple", "green": "orange", "purple": "yellow"}
    assert mall.view()["loot"] == loot
    for hero in COLOURS:
        mall.act(hero, "east")
    assert mall.result == ("won", "escaped")


def test_level_10_lets_each_exit_serve_once():
    mall = Mall(LEVELS[10], "Y  xg  O  xo\nG  P  xy  xp", alarm=True)
    mall.act("orange", "east")
    mall.act("yellow", "east")
    mall.act("orange", "west", (1, 0))
    assert (mall.at("yellow"), mall.at("orange"), mall.state.spent) == (None, (1, 0), {(1, 0)})


def test_level_10_is_lost_at_once_when_the_last_exit_is_the_last_hero_s_own():
    mall = Mall(LEVELS[10], "Y  xo\nO  xg\nG  xy\nP  xp", alarm=True)
    for hero in ("yellow", "orange"):
        mall.act(hero, "east")
    assert mall.result == ("playing", None)
    mall.act("green", "east")
    assert mall.result == ("lost", "no_exit")


def three_wings(north, west, east):
    """Yellow, beside an hourglass, and a tile at each of three doors."""
    drawing = """
        Y     t  O+do  .
        G+dg  .  .     .
        .     .  .     P+dp"""
    mall = Mall(LEVELS[11], drawing, north, west, east, hall("next"))
    assert mall.view()["doomed"] == ()
    for hero in ("orange", "green", "purple"):
        mall.act(hero, "explore")
        mall.wait(1_000)
    return mall


def test_level_11_shows_the_two_tiles_missed_least_and_a_flip_puts_them_under_the_stack():
    mall = three_wings(hall("a"), room("shop", "iy"), room("b"))
    assert mall.view()["doomed"] == ("a", "b")
    flip(mall)
    assert mall.placed == ["shop"]
    assert [each.id for each in mall.state.stack] == ["next", "a", "b"]
    assert (mall.view()["tiles_left"], mall.view()["doomed"]) == (3, ())
    assert "Explore this door first" in mall.why_not("orange", "north")
    mall.act("orange", "explore")
    assert mall.placed == ["shop", "next"]


def test_level_11_spares_a_tile_with_a_hero_or_a_spent_marker():
    mall = three_wings(room("a", "t"), room("b"), room("c"))
    mall.act("purple", "east")
    assert mall.view()["doomed"] == ("a", "b")
    mall.act("purple", "west")
    assert mall.view()["doomed"] == ("b", "c")
    mall.act("purple", "east")
    mall.state = replace(mall.state, spent=frozenset({(2, -2)}))
    mall.act("green", "east")
    assert mall.view()["doomed"] == ()


def test_level_11_keeps_the_mall_joined_and_is_lost_when_it_cannot():
    mall = Mall(LEVELS[11], "Y  t  G+dg", *map(hall, "abc"))
    for door in ((3, -4), (4, -8)):
        mall.act("green", "explore")
        mall.wait(1_000)
        mall.act("green", "north", (door[0] - 1, door[1]))
        mall.act("green", "east")
    mall.act("green", "explore")
    assert (mall.placed, mall.view()["doomed"]) == (["a", "b", "c"], ())
    assert flip(mall).result == ("lost", "collapsed")


def test_level_12_allows_only_emotes_and_only_in_a_talk_window():
    mall = Mall(LEVELS[12], "Y  t")
    assert not mall.may_say("👍")
    flip(mall)
    assert [mall.may_say(text) for text in ("👍", "North", "👍 north")] == [True, False, False]


def test_level_13_starts_orange_and_green_in_one_mall_and_yellow_and_purple_in_another():
    state = begin(built_in(13))
    first, second = state.board.tiles
    homes = {hero: state.board.tile_at[at] for hero, at in state.heroes.items()}
    assert homes == {"orange": first, "green": first, "yellow": second, "purple": second}
    assert {each.colour for each in second.squares if each.kind == "vortex"} == set(COLOURS)
    assert len(state.board.all_of("time")) == 1
    assert state.next_tile


def test_level_13_has_vortexes_only_from_a_hero_s_own_to_the_other_mall_until_the_alarm():
    mall = Mall(LEVELS[13], "Y  vo  vy  vy\nO  G  P")
    assert "not on a vortex" in mall.why_not("yellow", "vortex", (1002, 0))
    mall.act("yellow", "east")
    assert "own colour" in mall.why_not("yellow", "vortex", (1002, 0))
    mall.act("yellow", "east")
    assert "other mall" in mall.why_not("yellow", "vortex", (3, 0))
    mall.act("yellow", "vortex", (1003, 0))
    assert "alarm" in Mall(LEVELS[13], "Y+vy", alarm=True).why_not("yellow", "vortex")


def test_level_13_is_a_dead_end_with_a_custom_set_whose_exits_cannot_be_split():
    exits = tile("exits", "# # # #\n# xy xo #\n# xg xp #\n# in # #")
    mall = Mall(LEVELS[13], ".  .  Y+dy\niy  io  ig  ip", exits)
    mall.act("yellow", "explore")
    assert mall.result == ("lost", "dead_end")


def test_level_13_never_lets_all_four_be_in_one_mall():
    mall = Mall(LEVELS[13], "Y+vy  O+vo  G+vg  P+vp")
    for hero in ("yellow", "orange", "green"):
        mall.act(hero, "vortex")
    assert "never all" in mall.why_not("purple", "vortex")
    mall.act("green", "vortex")
    mall.act("purple", "vortex")


@pytest.mark.parametrize(("level", "pawn"), [(14, True), (15, False)])
def test_levels_14_and_15_have_no_talk_windows_and_15_no_pawn(level, pawn):
    mall = flip(Mall(LEVELS[level], "Y  t  G+dg", hall("a"), hands=FOUR_HANDS))
    assert not mall.may_say()
    mall.act("green", "explore")
    assert not mall.may_say()
    mall.send(0, Signal(1))
    assert bool(mall.state.pawn) is pawn


def test_level_16_has_no_vortexes():
    assert "No other vortex" in Mall(LEVELS[16], "Y  vy").why_not("yellow", "vortex")
    for players in range(1, 9):
        hands = LEVELS[16].deal_hands(players, Random(0))
        assert all(hands)
        assert set().union(*hands) == set(ACTIONS) - {"vortex"}


def test_level_17_allows_one_hero_on_each_tile_but_the_start_tile():
    side_room = """
        #  #   #   #
        #  #   #   #
        #  .   vg  #
        #  in  #   #"""
    mall = Mall(LEVELS[17], ".  G  Y+dy  .", tile("room", side_room))
    mall.act("yellow", "explore")
    mall.act("yellow", "north", (2, -2))
    mall.act("green", "east")
    assert mall.why_not("green", "north") == "Another hero is on that tile."
    assert mall.why_not("green", "vortex") == "Another hero is on that tile."
    mall.act("green", "west")
    mall.act("yellow", "south", (2, 0))
    mall.act("green", "vortex")
    assert mall.at("green") == (3, -2)


@pytest.mark.parametrize(("green_exit", "result"), [(".", "playing"), ("xg", "lost")])
def test_level_17_keeps_the_tile_of_a_hero_who_has_left_shut(green_exit, result):
    way_out = tile("way out", f"# # # #\n# # # #\n# xy {green_exit} #\n# in # #")
    mall = Mall(
        LEVELS[17], f".  O  Y+dy  {'xg' if green_exit == '.' else '.'}\nG  xo", way_out, alarm=True
    )
    mall.act("yellow", "explore")
    mall.act("yellow", "north", (2, -2))
    assert (mall.at("yellow"), mall.result[0]) == (None, result)
    if result == "playing":
        mall.act("orange", "east")
        assert mall.why_not("orange", "north") == "A hero has left by that tile."


def test_the_manual_has_each_level_s_stack_and_twist():
    manual = (Path(__file__).parents[4] / "docs" / "magic-maze.md").read_text()
    assert "a short ({short}), a middle ({middle}) and".format(**STACK_SIZES) in manual
    for level, rules in list(LEVELS.items())[7:]:
        assert f"| {level} | {rules.stack} | `{rules.twists[0]}` |" in manual
