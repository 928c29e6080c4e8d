"""Seat 0 is a person and seat 1 a bot on Easy, unless a test says otherwise."""

import gc
import weakref

import pytest
from msgspec.structs import replace

from games.bots import suggest
from games.bots.survey import survey
from games.rules.commands import COLOURS, Act, Leave, ReturnPawn, Signal, Vote
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.levels import LEVELS
from tests.games.bots.tables import (
    SHOP,
    TWO_DOORS,
    choose,
    moves,
    only_those_drawn,
    play,
    signals,
    with_bot,
)
from tests.support.ascii_board import Mall


def test_a_bot_uses_only_its_own_hand_and_signals_whoever_holds_the_rest():
    mall = with_bot(CLASSIC, "Y . #\n# . iy", person=("south",))
    made = play(mall, 12)
    assert moves(made) == [(1, "yellow", (1, 0))]
    assert signals(made) == [4, 10]


def test_a_person_who_acts_promptly_is_not_signalled():
    mall = with_bot(CLASSIC, "Y . #\n# . iy", person=("south",))
    made = play(mall, 3)
    mall.act("yellow", "south")
    made += play(mall, 1)
    assert (signals(made), mall.state.alarm) == ([], True)


@pytest.mark.parametrize(("level", "expected"), [(14, [3]), (15, [])])
def test_the_pawn_is_used_only_in_a_level_that_has_it(level, expected):
    mall = with_bot(LEVELS[level], "Y . iy", person=("east",))
    assert signals(play(mall, 5)) == expected


def test_while_one_hero_waits_for_a_person_another_is_moved():
    mall = with_bot(CLASSIC, "Y  G . #\niy # . ig\n#  # # #", person=("south",), bot=("east",))
    assert moves(play(mall, 2)) == [(1, "green", (2, 0))]


def test_a_stand_in_plays_an_absent_person_s_seat_until_they_return():
    mall = only_those_drawn(Mall(CLASSIC, "Y . iy", hands=(("east",), ("west",))))
    assert choose(mall) == []
    mall.wait(20_000, away={0: 20_000})
    assert choose(mall) == [(0, Act("east", "yellow", (0, 0), (2, 0)))]
    mall.wait(1)
    assert choose(mall) == []


def test_left_alone_bots_explore_the_nearest_door():
    mall = with_bot(CLASSIC, TWO_DOORS, SHOP, person=("south",))
    assert moves(play(mall, 1)) == [(1, "yellow", (2, 0))]


def test_bots_help_a_person_towards_a_further_door_instead_of_turning_back():
    mall = with_bot(CLASSIC, TWO_DOORS, SHOP, person=("south",))
    mall.act("yellow", "south", (2, 3))
    assert [to for _, _, to in moves(play(mall, 3))] == [(0, 3), (0, 1), None]
    assert mall.placed == ["shop"]


def test_the_hero_whom_a_person_leads_is_helped_first():
    mall = with_bot(MALL, "G ig # #\n- -\nY .  . iy", person=("east",), bot=("east",))
    mall.act("yellow", "east")
    assert moves(play(mall, 1)) == [(1, "yellow", (2, 1))]


def test_a_move_that_makes_no_sense_stands_for_a_while_and_longer_when_repeated():
    mall = with_bot(MALL, ". Y . iy", person=("west",))
    mall.act("yellow", "west")
    assert moves(play(mall, 3)) == [(3, "yellow", (1, 0))]
    mall.act("yellow", "west")
    assert moves(play(mall, 6)) == [(6, "yellow", (1, 0))]


def test_a_signal_makes_a_bot_look_again_at_once():
    mall = with_bot(MALL, ". Y . iy", person=("west",))
    mall.act("yellow", "west")
    mall.accept(0, Signal(1))
    assert moves(play(mall, 1)) == [(1, "yellow", (1, 0))]
    assert mall.state.pawn is None


def test_a_bot_with_nothing_to_do_returns_the_pawn():
    mall = with_bot(MALL, "Y . iy", person=("east",))
    mall.accept(0, Signal(1))
    assert play(mall, 1) == [(1, ReturnPawn())]


def in_a_talk_window():
    mall = with_bot(CLASSIC, "t Y . iy", person=("west",))
    mall.act("yellow", "west")
    return mall


def test_bots_leave_a_talk_window_to_people_for_at_most_ten_seconds():
    assert moves(play(in_a_talk_window(), 10)) == [(9, "yellow", (3, 0))]


def test_a_signal_ends_the_wait_but_not_in_the_first_second():
    mall = in_a_talk_window()
    mall.accept(0, Signal(1))
    assert choose(mall) == []
    assert moves(play(mall, 1)) == [(1, "yellow", (3, 0))]


def test_an_hourglass_is_flipped_late():
    mall = with_bot(MALL, "t Y | iy")
    [(second, _, to)] = moves(play(mall, 179))
    assert to == (0, 0)
    assert second > 120
    assert mall.seconds_left == second - (179 - second)


def test_an_hourglass_across_the_only_way_is_not_flipped_at_a_loss():
    mall = with_bot(MALL, "Y t . iy\nd # # #")
    assert moves(play(mall, 92))[0] == (90, "yellow", (1, 0))
    assert mall.state.alarm


def test_bots_do_not_help_a_person_to_flip_at_a_loss():
    mall = with_bot(MALL, "Y . #\n# t #", person=("east",))
    mall.act("yellow", "east")
    mall.accept(0, Signal(1))
    assert moves(play(mall, 20)) == []


def test_a_camera_is_disabled_in_time_for_the_flip():
    mall = with_bot(LEVELS[6], "c Y t | c")
    assert [to for _, _, to in moves(play(mall, 179))] == [(0, 0), (2, 0)]


def test_two_heroes_swap_ends_of_a_corridor_by_way_of_an_alcove():
    mall = with_bot(LEVELS[16], "ig # # #\nY  . . #\n#  # G iy\n#  # . #")
    play(mall, 20)
    assert (mall.at("yellow"), mall.at("green")) == ((3, 2), (0, 0))


def test_a_second_worker_adds_no_action_to_a_slot():
    mall = with_bot(MALL, "Y . . iy")
    [first] = choose(mall)
    assert choose(mall) == [first]
    mall.accept(*first)
    assert choose(mall) == []


@pytest.mark.parametrize("stack", [(), None], ids=["emptied", "unreadable"])
def test_the_stack_is_never_read(stack):
    mall = with_bot(CLASSIC, TWO_DOORS, SHOP)
    honest = choose(mall)
    mall.state = replace(mall.state, stack=stack)
    assert choose(mall) == honest != []


def test_what_was_worked_out_for_a_board_goes_with_it():
    mall = with_bot(MALL, "Y . . iy")
    choose(mall)
    kept = weakref.ref(survey(mall.state.board))
    del mall
    gc.collect()
    assert kept() is None


def test_bots_rest_in_a_pause_and_do_not_signal_the_moment_it_ends():
    mall = with_bot(CLASSIC, "Y . #\n# . iy", person=("south",))
    mall.accept(0, Vote("pause"))
    assert (play(mall, 30), suggest(mall.state, mall.now)) == ([], None)
    mall.accept(0, Vote("resume"))
    assert moves(play(mall, 1)) == [(1, "yellow", (1, 0))]
    mall.accept(0, Vote("pause"))
    mall.wait(30_000)
    mall.accept(0, Vote("resume"))
    assert signals(play(mall, 3)) == [3]


def test_a_bot_plays_on_for_somebody_who_has_left():
    mall = only_those_drawn(Mall(CLASSIC, "Y . iy", hands=(("west",), ("east",))))
    assert choose(mall) == []
    mall.accept(1, Leave())
    assert moves(play(mall, 1)) == [(1, "yellow", (2, 0))]


def test_in_level_10_the_nearest_exit_is_passed_over_if_another_hero_needs_it():
    drawing = "xy G .  xp\n.  . .  .\n.  . .  .\n.  . .  P"
    mall = with_bot(LEVELS[10], drawing)
    mall.state = replace(mall.state, alarm=True, taken=COLOURS)
    assert moves(play(mall, 6))[0] == (1, "green", (3, 0))
    assert mall.result == ("won", "escaped")


def test_in_level_11_no_flip_is_made_that_would_bring_the_mall_down():
    assert moves(play(with_bot(LEVELS[11], "t Y | iy"), 179)) == []
    assert moves(play(with_bot(LEVELS[7], "t Y | iy"), 179)) != []
