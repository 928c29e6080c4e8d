import pytest

from games.rules.commands import Act
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from tests.games.rules.magic_maze.cast import FOUR_HANDS, TABLETOP, in_every_ruleset, under
from tests.support.ascii_board import Mall


@in_every_ruleset
def test_any_player_moves_any_hero_with_no_turns(rules):
    mall = Mall(
        rules,
        """
        .  .  .
        Y  .  G""",
        hands=FOUR_HANDS,
    )
    mall.accept(0, Act("north", "yellow", (0, 1)))
    mall.accept(0, Act("north", "green", (2, 1)))
    mall.accept(2, Act("east", "yellow", (0, 0)))
    assert (mall.at("yellow"), mall.at("green")) == ((1, 0), (2, 0))
    assert [seat.steps for seat in mall.outcome.seats] == [2, 0, 1, 0]


@in_every_ruleset
def test_a_player_has_only_the_actions_in_their_hand(rules):
    mall = Mall(rules, "Y  .", hands=FOUR_HANDS)
    assert mall.refuse(0, Act("east", "yellow", (0, 0))).code == "not_your_action"


@in_every_ruleset
def test_of_two_moves_from_one_square_the_first_wins(rules):
    mall = Mall(rules, ".  Y  .", hands=FOUR_HANDS)
    mall.accept(2, Act("east", "yellow", (1, 0)))
    assert mall.refuse(3, Act("west", "yellow", (1, 0))).code == "stale"


@pytest.mark.parametrize("act", [Act("east"), Act("east", "yellow"), Act("east", origin=(0, 0))])
def test_an_action_names_its_hero_and_square(act):
    assert Mall(MALL, "Y  .").refuse(0, act).code == "malformed"


@in_every_ruleset
@pytest.mark.parametrize("way", ["north", "east", "south", "west"])
def test_solid_squares_walls_on_edges_and_the_void_all_block(rules, way):
    mall = Mall(
        rules,
        """
        #  Y | .
           -
        .  .   .""",
    )
    assert mall.why_not("yellow", way) == "A wall is in the way."


@under(CLASSIC, TABLETOP)
def test_a_move_slides_any_distance_in_a_straight_line_up_to_a_wall(rules):
    mall = Mall(
        rules,
        """
        Y  .  . | .
        .  .  .   .""",
    )
    assert "wall" in mall.why_not("yellow", "east", (3, 0))
    assert "straight" in mall.why_not("yellow", "east", (1, 1))
    assert "straight" in mall.why_not("yellow", "east", (0, 0))
    assert "straight" in mall.why_not("yellow", "west", (2, 0))
    mall.act("yellow", "east", (2, 0))
    assert mall.at("yellow") == (2, 0)


def test_in_mall_a_move_is_one_square():
    mall = Mall(MALL, "Y  .  .")
    assert mall.why_not("yellow", "east", (2, 0)) == "Move one square at a time."
    mall.act("yellow", "east", (1, 0))
    assert mall.at("yellow") == (1, 0)


@under(CLASSIC, MALL)
def test_heroes_share_squares(rules):
    mall = Mall(rules, "Y  G  .")
    mall.act("yellow", "east")
    assert mall.at("yellow") == mall.at("green")


def test_in_classic_a_slide_passes_through_heroes():
    mall = Mall(CLASSIC, "Y  G  .")
    mall.act("yellow", "east", (2, 0))
    assert mall.at("yellow") == (2, 0)


@pytest.mark.parametrize("to", [(1, 0), (2, 0)])
def test_in_tabletop_heroes_block(to):
    mall = Mall(TABLETOP, "Y  G  .")
    assert mall.why_not("yellow", "east", to) == "The green hero is in the way."


@in_every_ruleset
def test_an_escalator_carries_a_hero_from_either_end_to_the_other(rules):
    mall = Mall(rules, "Y+e  #  e  G")
    assert "not on an escalator" in mall.why_not("green", "escalator")
    assert "does not go there" in mall.why_not("yellow", "escalator", (3, 0))
    mall.act("yellow", "escalator")
    assert mall.at("yellow") == (2, 0)
    mall.act("yellow", "escalator")
    assert mall.at("yellow") == (0, 0)


def test_in_tabletop_a_hero_at_the_far_end_blocks_an_escalator():
    assert "green hero" in Mall(TABLETOP, "Y+e  #  G+e").why_not("yellow", "escalator")


def test_in_classic_a_hero_goes_between_vortexes_of_their_own_colour():
    mall = Mall(
        CLASSIC,
        """
        Y+vy  #  vy  vy
        G+vy  O  vg  vo""",
    )
    assert "own colour" in mall.why_not("green", "vortex", (2, 0))
    assert "not on a vortex" in mall.why_not("orange", "vortex", (3, 1))
    assert "not a vortex of this colour" in mall.why_not("yellow", "vortex", (2, 1))
    assert mall.refuse(0, Act("vortex", "yellow", (0, 0))).code == "malformed"
    mall.act("yellow", "vortex", (3, 0))
    assert mall.at("yellow") == (3, 0)


def test_in_mall_any_hero_goes_between_vortexes_of_one_colour():
    mall = Mall(
        MALL,
        """
        G+vy  #  vy  vg
        O     #  #   P+vo""",
    )
    assert "not a vortex of this colour" in mall.why_not("green", "vortex", (3, 0))
    assert "not on a vortex" in mall.why_not("orange", "vortex", (3, 1))
    assert "No other vortex" in mall.why_not("purple", "vortex")
    mall.act("green", "vortex")
    assert mall.at("green") == (2, 0)


def test_in_tabletop_a_hero_goes_from_anywhere_to_a_free_vortex_of_their_colour():
    mall = Mall(TABLETOP, "Y | vy | G+vy | vg")
    assert "green hero" in mall.why_not("yellow", "vortex", (2, 0))
    assert "not a vortex of this colour" in mall.why_not("yellow", "vortex", (3, 0))
    mall.act("yellow", "vortex", (1, 0))
    assert mall.at("yellow") == (1, 0)


@in_every_ruleset
def test_the_alarm_stops_vortexes(rules):
    assert "alarm" in Mall(rules, "Y+vy  #  vy", alarm=True).why_not("yellow", "vortex")


def test_a_timed_gate_blocks_both_ways_until_its_seconds_have_passed():
    mall = Mall(MALL, "Y :30 G")
    mall.wait(29_999)
    assert "gate" in mall.why_not("yellow", "east")
    assert "gate" in mall.why_not("green", "west")
    mall.wait(1)
    mall.act("yellow", "east")
    assert mall.at("yellow") == (1, 0)


def test_an_item_gate_waits_for_that_item_and_no_other():
    mall = Mall(
        MALL,
        """
        Y :g .
        O    io
        G    ig""",
    )
    mall.act("orange", "east")
    assert "gate" in mall.why_not("yellow", "east")
    mall.act("green", "east")
    mall.act("yellow", "east")
    assert mall.at("yellow") == (1, 0)


def test_an_alarm_gate_waits_for_the_fourth_item():
    mall = Mall(
        MALL,
        """
        Y  iy :! .
        O  io
        G  ig
        P  ip""",
    )
    for hero in ("yellow", "orange", "green"):
        mall.act(hero, "east")
    assert "gate" in mall.why_not("yellow", "east")
    mall.act("purple", "east")
    mall.act("yellow", "east")
    assert mall.at("yellow") == (2, 0)


@under(CLASSIC, TABLETOP)
def test_only_mall_has_gates_and_timer_walls(rules):
    assert not Mall(rules, "Y :30 . |y .").state.board.barriers
