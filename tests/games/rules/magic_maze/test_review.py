import pytest

from games.rules.commands import COLOURS, Signal, Vote
from games.rules.magic_maze.catalogue import CLASSIC
from games.rules.magic_maze.levels import LEVELS
from games.rules.magic_maze.nearness import Nearness
from games.rules.magic_maze.review import review
from tests.games.rules.magic_maze.cast import FOUR_HANDS, room
from tests.support.ascii_board import Mall

FOUR_LANES = """
    Y  iy  .  xy
    O  io  .  xo
    G  ig  .  xg
    P  ip  .  xp"""


def lost(mall):
    mall.wait(10**6)
    return review(mall.log, mall.state.seats, mall.state.starts_at, mall.first)


def test_only_a_long_gap_is_a_standstill_and_a_bot_is_not_blamed_for_one():
    mall = Mall(CLASSIC, "Y . . .\n. . . .", hands=(("east",), ("south",)), bots=frozenset({1}))
    for ms, action, to in [
        (3_000, "east", (1, 0)),
        (6_000, "east", (2, 0)),
        (9_000, "south", None),
    ]:
        mall.wait(ms)
        mall.act("yellow", action, to)
    found = lost(mall)
    last, by_bot = (18_000, 162_000, None, None), (9_000, 9_000, "south", None)
    assert found.standstills == [last, by_bot, (3_000, 6_000, "east", 0)]
    assert (found.tips, found.had_bots) == (["nudge"], True)


@pytest.mark.parametrize(
    ("level", "drawing", "tips"),
    [
        (7, "Y t", ["hourglass", "nudge"]),
        (7, "Y t c c", ["camera", "nudge"]),
        (11, "Y t", ["nudge"]),  # a flip would have lost
        (15, "Y .", []),
    ],
)
def test_a_tip_is_only_given_where_it_would_have_worked(level, drawing, tips):
    assert lost(Mall(LEVELS[level], drawing, hands=FOUR_HANDS)).tips == tips


def test_a_loss_says_how_many_actions_were_still_needed():
    assert lost(Mall(LEVELS[2], FOUR_LANES)).nearness.actions_left == 8
    mall = Mall(LEVELS[2], FOUR_LANES)
    for hero in COLOURS:
        mall.wait(5_000)
        mall.act(hero, "east")
    mall.wait(1_000)
    mall.act("green", "east", (3, 2))
    found = lost(mall)
    assert found.nearness == Nearness(21_000, 4, 4, 4, 4, 1, actions_left=3, hourglasses_left=0)
    assert found.phases == [("gathering", 0, 20_000), ("escaping", 20_000, 160_000)]


def test_a_loss_with_an_item_unfound_counts_no_actions():
    found = lost(Mall(CLASSIC, "t  .  Y+dy", room("shop", "iy")))
    assert (found.nearness.items_found, found.nearness.actions_left) == (3, None)
    assert (found.nearness.hourglasses_left, found.phases) == (1, [("exploring", 0, 180_000)])


def test_an_early_flip_shows_what_it_cost_and_nobody_is_waited_for_during_talk():
    mall = Mall(LEVELS[1], "Y  t  .", hands=FOUR_HANDS)
    mall.wait(30_000)
    mall.act("yellow", "east")
    mall.wait(8_000)
    mall.act("yellow", "west")
    found = lost(mall)
    assert (found.flips, found.talk_ms, found.idle_ms) == ([(30_000, -120_000)], 8_000, 52_000)
    assert found.waits == [(2, 30_000, 0, 30_000, "east")]


def test_waits_add_up_by_seat_and_the_last_is_for_whoever_was_signalled():
    mall = Mall(CLASSIC, "Y  .", hands=FOUR_HANDS)
    for ms, way in ((3_000, "east"), (1_000, "west"), (7_000, "east")):
        mall.wait(ms)
        mall.act("yellow", way)
    mall.accept(0, Signal(1))
    found = lost(mall)
    assert found.waits == [(1, 169_000, 11_000, 169_000, None), (2, 10_000, 4_000, 7_000, "east")]
    assert found.stalls[0] == (11_000, 169_000, None)


def test_a_pause_moves_the_moments_in_the_replay_and_counts_against_nobody():
    mall = Mall(CLASSIC, ".  .  Y+dy", room("shop", "iy"))
    mall.wait(4_000)
    mall.accept(0, Vote("pause"))
    mall.wait(60_000)
    mall.accept(0, Vote("resume"))
    mall.act("yellow", "explore")
    found = lost(mall)
    assert found.phases == [("exploring", 0, 4_000), ("gathering", 64_000, 176_000)]
    assert (found.waits, found.flips) == ([(0, 4_000, 0, 4_000, "explore")], [])
