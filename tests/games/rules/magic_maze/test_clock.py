import pytest

from games.data import tile_set
from games.rules.commands import Act, Leave
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from tests.games.rules.magic_maze.cast import FOUR_HANDS, TABLETOP, in_every_ruleset, under
from tests.support.ascii_board import Mall
from tests.support.table import Table


@in_every_ruleset
def test_the_clock_starts_at_three_minutes_after_a_countdown_of_three_seconds(rules):
    table = Table(MAGIC_MAZE, deal(rules, tile_set(rules.name), 4, seed=1))
    table.wait(2_999)
    assert (table.view()["status"], table.view()["remaining_ms"]) == ("countdown", 180_000)
    assert table.refuse(0, Act("north", "green", table.state.heroes["green"])).code == "not_playing"
    assert MAGIC_MAZE.refuse_chat(table.state, "Good luck") is None
    table.wait(1_001)
    assert (table.view()["status"], table.view()["remaining_ms"]) == ("playing", 179_000)


@in_every_ruleset
def test_at_zero_the_game_is_lost(rules):
    mall = Mall(rules, "Y  .")
    mall.wait(179_999)
    assert mall.result == ("playing", None)
    mall.wait(5_000)
    assert mall.result == ("lost", "out_of_time")
    assert (mall.outcome.time_ms, mall.seconds_left) == (180_000, 0)
    assert mall.refuse(0, Act("east", "yellow", (0, 0))).code == "not_playing"


def test_in_classic_a_time_square_adds_two_minutes():
    mall = Mall(CLASSIC, "Y  t")
    mall.wait(10_000)
    mall.act("yellow", "east")
    assert mall.seconds_left == 290


@under(MALL, TABLETOP)
@pytest.mark.parametrize("used", [5, 90, 170])
def test_an_hourglass_leaves_three_minutes_less_what_was_left(rules, used):
    mall = Mall(rules, "Y  t")
    mall.wait(used * 1000)
    mall.act("yellow", "east")
    assert mall.seconds_left == used


def test_an_hourglass_flips_the_length_that_the_clock_was_given():
    mall = Mall(MALL, "Y  t", clock_ms=300_000)
    mall.wait(200_000)
    mall.act("yellow", "east")
    assert mall.seconds_left == 200


def test_a_flip_with_more_than_a_full_clock_left_leaves_nothing():
    mall = Mall(MALL, "t  Y  . |y .")
    for way in ("east", "west", "west"):
        mall.act("yellow", way)
    assert mall.seconds_left == 0
    mall.wait(0)
    assert mall.result == ("lost", "out_of_time")


@in_every_ruleset
def test_a_time_square_works_once(rules):
    mall = Mall(rules, "Y  t  G")
    mall.wait(100_000)
    mall.act("yellow", "east")
    mall.wait(1_000)
    left = mall.seconds_left
    mall.act("yellow", "west")
    mall.act("green", "west")
    assert mall.seconds_left == left


def test_with_no_clock_a_time_square_keeps_its_other_effects():
    mall = Mall(TABLETOP, "Y  t", clock_ms=None)
    mall.wait(3_600_000)
    mall.act("yellow", "east")
    assert mall.may_say()
    assert (mall.view()["remaining_ms"], mall.view()["spent"]) == (None, [(1, 0)])


def test_a_timer_wall_gives_30_seconds_once_to_its_own_hero_and_stays_a_wall():
    mall = Mall(
        MALL,
        """
        G  . |y .  Y
        """,
    )
    mall.act("green", "east")
    assert mall.seconds_left == 180
    for way in ("west", "east", "west"):
        mall.act("yellow", way)
        assert mall.seconds_left == 210
    assert mall.view()["lifted"] == ["1,0,east"]
    assert "wall" in mall.why_not("yellow", "west")


def test_a_bot_stands_in_after_20_seconds_and_the_match_counts_as_played_with_bots():
    mall = Mall(CLASSIC, "Y", hands=FOUR_HANDS)
    mall.wait(19_999, away={2: 19_999})
    assert (mall.view()["covered"], mall.outcome.with_bots) == ([], False)
    mall.wait(1, away={2: 20_000})
    assert mall.view()["covered"] == [2]
    mall.wait(1)
    assert (mall.view()["covered"], mall.outcome.with_bots) == ([], True)


def test_time_running_out_with_nobody_connected_is_abandoned_not_lost():
    mall = Mall(CLASSIC, "Y", hands=FOUR_HANDS, bots=frozenset({2, 3}))
    mall.wait(180_000, away={0: 5, 1: 90_000})
    assert mall.result == ("abandoned", "deserted")


def test_a_match_with_no_clock_is_abandoned_ten_minutes_after_the_last_person_went():
    mall = Mall(MALL, "Y", hands=FOUR_HANDS, bots=frozenset({2, 3}), clock_ms=None)
    mall.wait(900_000, away={0: 900_000, 1: 599_999})
    assert mall.result == ("playing", None)
    mall.wait(1, away={0: 900_001, 1: 600_000})
    assert mall.result == ("abandoned", "deserted")


def test_a_lone_person_ends_a_match_by_leaving():
    alone = Mall(MALL, "Y", hands=FOUR_HANDS, bots=frozenset({1, 2, 3}))
    alone.accept(0, Leave())
    assert alone.result == ("abandoned", "left")
