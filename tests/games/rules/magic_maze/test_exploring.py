from itertools import permutations

import pytest

from games.rules.grid import OPPOSITE, step
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from tests.games.rules.magic_maze.cast import TABLETOP, hall, in_every_ruleset, room
from tests.support.ascii_board import Mall, tile

FOUR_DOORS = """
    .    .    Y+d  .
    P+d  .    .    .
    .    .    .    O+d
    .    G+d  .    ."""
TWO_DOORS = """
    .    .  Y+d
    G+d  .  ."""


@in_every_ruleset
@pytest.mark.parametrize(
    ("hero", "side", "origin"),
    [
        ("yellow", "north", (1, -4)),
        ("orange", "east", (4, 1)),
        ("green", "south", (-1, 4)),
        ("purple", "west", (-4, -1)),
    ],
)
def test_a_tile_is_turned_so_that_its_in_door_meets_the_door(rules, hero, side, origin):
    mall = Mall(rules, FOUR_DOORS, room("a", "c"))
    door = mall.at(hero)
    assert "Explore this door first" in mall.why_not(hero, side)
    mall.act(hero, "explore")
    assert mall.state.board.tiles[-1].origin == origin
    for way in (side, side, OPPOSITE[side]):
        mall.act(hero, way)
    assert mall.at(hero) == step(door, side)
    assert mall.state.board.squares[mall.at(hero)].door.way == "in"


@in_every_ruleset
def test_exploring_needs_a_hero_on_an_out_door_with_no_tile_beyond(rules):
    mall = Mall(rules, ".  G  Y+d", hall("a"), hall("b"))
    assert "put a hero on a magnifying glass" in mall.why_not("green", "explore")
    assert "stand on the door" in mall.why_not("green", "explore", (2, 0))
    mall.act("yellow", "explore")
    assert "nothing more" in mall.why_not("yellow", "explore")
    mall.act("yellow", "north")
    assert "put a hero on a magnifying glass" in mall.why_not("yellow", "explore")


def ring(last):
    """Explores north, east, and then north of the east neighbour, so that two tiles meet."""
    mall = Mall(CLASSIC, FOUR_DOORS, hall("north"), hall("east"), last, hall("spare"))
    mall.act("yellow", "explore")
    mall.act("orange", "explore")
    mall.act("orange", "east", (6, 2))
    mall.act("orange", "north", (6, 1))
    mall.act("orange", "explore")
    mall.act("yellow", "north", (2, -2))
    mall.act("yellow", "east", (4, -2))
    return mall


def test_two_doors_that_come_to_face_each_other_join():
    mall = ring(hall("corner"))
    assert (4, -2) not in mall.state.live_doors
    mall.act("yellow", "east")
    assert mall.state.board.tile_at[mall.at("yellow")].id == "corner"


def test_a_door_that_faces_a_wall_is_dead():
    corner = """
        .  .  .  .
        .  .  .  .
        .  .  .  .
        .  in .  ."""
    mall = ring(tile("corner", corner))
    assert "wall" in mall.why_not("yellow", "east")
    assert "nothing more" in mall.why_not("yellow", "explore")


@in_every_ruleset
def test_every_door_is_dead_once_the_stack_is_empty(rules):
    mall = Mall(rules, TWO_DOORS, hall("a"))
    mall.act("yellow", "explore")
    assert (mall.view()["live_doors"], mall.view()["tiles_left"]) == ((), 0)
    assert mall.result == ("playing", None)


def test_in_classic_any_hero_explores_and_gets_the_next_tile():
    mall = Mall(CLASSIC, ".  .  Y+dg", hall("a", "purple"), hall("b", "green"))
    mall.act("yellow", "explore")
    assert mall.placed == ["a"]


def test_in_mall_any_hero_explores_and_gets_the_next_tile_of_the_marker_s_colour():
    stack = hall("a", "purple"), hall("b", "green"), hall("c", "green")
    mall = Mall(MALL, ".  .  Y+dg", *stack)
    mall.act("yellow", "explore")
    assert mall.placed == ["b"]


def test_in_mall_a_door_is_dead_when_no_tile_of_its_colour_is_left():
    mall = Mall(
        MALL,
        """
        .     .  dg
        Y+dp  .  .""",
        hall("a", "green"),
    )
    assert mall.view()["live_doors"] == ((2, 0),)
    assert "nothing more" in mall.why_not("yellow", "explore")


def test_in_tabletop_the_hero_of_the_door_s_colour_explores_and_gets_the_next_tile():
    mall = Mall(
        TABLETOP,
        """
        .     .  Y+dg
        P+dp  .  .""",
        hall("a", "green"),
        hall("b", "purple"),
    )
    assert mall.why_not("yellow", "explore") == "Only the green hero can explore here."
    mall.act("purple", "explore")
    assert mall.placed == ["a"]


def test_once_a_hero_has_left_anybody_explores_at_their_doors():
    mall = Mall(TABLETOP, "G  x  Y+dg", hall("a"), alarm=True)
    mall.act("green", "east")
    mall.act("yellow", "explore")
    assert mall.placed == ["a"]


def test_a_gate_whose_condition_already_holds_is_laid_open():
    gated = """
        #  #      #  #
        #  #      #  #
        #  #      #  #
        #  in :5  .  #"""
    mall = Mall(MALL, ".  .  Y+d", tile("gated", gated))
    mall.wait(5_000)
    for action in ("explore", "north", "east"):
        mall.act("yellow", action)
    assert mall.at("yellow") == (3, -1)


@in_every_ruleset
def test_the_draw_passes_over_a_tile_that_would_seal_the_mall(rules):
    mall = Mall(rules, ".  .  Y+d", room("empty"), hall("hall"), room("shop", "iy"))
    mall.act("yellow", "explore")
    assert mall.placed == ["hall"]


@in_every_ruleset
def test_the_draw_keeps_its_order_while_another_door_is_left(rules):
    mall = Mall(rules, TWO_DOORS, room("empty"), hall("hall"), room("shop", "iy"))
    mall.act("yellow", "explore")
    assert mall.placed == ["empty"]


def test_which_doors_are_live_gives_away_nothing_of_a_tight_stack_s_order():
    stack = room("empty"), hall("hall"), room("shop", "iy"), room("exit", "xg")
    first, *others = (Mall(CLASSIC, ".  .  Y+d", *order).view() for order in permutations(stack))
    assert first["live_doors"] == ((2, 0),)
    assert all(other == first for other in others)


def test_the_draw_does_not_waste_the_only_door_of_a_colour_that_is_needed():
    mall = Mall(
        MALL,
        """
        .   .  Y+dg
        dp  .  .""",
        room("empty", colour="green"),
        room("other", colour="purple"),
        room("shop", "iy", "green"),
    )
    mall.act("yellow", "explore")
    assert mall.placed == ["shop"]


@in_every_ruleset
def test_a_set_that_seals_the_mall_all_the_same_ends_as_a_dead_end(rules):
    mall = Mall(rules, ".  .  Y+d", room("one", "iy"), room("other", "ig"))
    mall.act("yellow", "explore")
    assert mall.result == ("lost", "dead_end")


def test_a_start_tile_with_no_door_is_a_dead_end_at_once():
    assert Mall(CLASSIC, "Y", room("shop", "iy")).result == ("lost", "dead_end")
