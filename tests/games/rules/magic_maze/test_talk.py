from dataclasses import replace

import pytest

from games.rules.commands import Act, ReturnPawn, Signal
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.changes import Pawn, Signalled
from games.rules.magic_maze.engine import MAGIC_MAZE
from tests.games.rules.magic_maze.cast import FOUR_HANDS, TABLETOP, in_every_ruleset, under
from tests.support.ascii_board import Mall

with_the_pawn = under(MALL, TABLETOP)


@in_every_ruleset
def test_there_is_silence_during_play_and_chat_after_the_end(rules):
    mall = Mall(rules, "Y")
    assert MAGIC_MAZE.refuse_chat(mall.state, "North!").code == "silence"
    mall.wait(180_000)
    assert mall.may_say()


@under(CLASSIC, TABLETOP)
def test_a_talk_window_lasts_from_a_time_square_to_the_next_action_and_the_clock_runs(rules):
    mall = Mall(rules, "Y  t", hands=FOUR_HANDS)
    mall.wait(100_000)
    mall.act("yellow", "east")
    left = mall.seconds_left
    mall.wait(30_000)
    mall.why_not("yellow", "north")
    mall.accept(0, Signal(1))
    assert mall.may_say()
    assert mall.seconds_left == left - 30
    mall.act("yellow", "west")
    assert not mall.may_say()


@under(CLASSIC, TABLETOP)
def test_actions_are_refused_in_the_first_second_of_a_talk_window(rules):
    mall = Mall(rules, "Y  t")
    mall.wait(100_000)
    mall.act("yellow", "east")
    mall.wait(999)
    assert mall.refuse(0, Act("west", "yellow", (1, 0))).code == "cooldown"
    mall.wait(1)
    mall.act("yellow", "west")


@pytest.mark.parametrize(("talk", "may_point"), [("free", True), ("emotes", False)])
def test_pointing_needs_a_talk_window_that_allows_text(talk, may_point):
    mall = Mall(replace(TABLETOP, talk=talk), "Y  t")
    mall.wait(100_000)
    assert MAGIC_MAZE.refuse_pointing(mall.state, (0, 0)).code == "silence"
    mall.act("yellow", "east")
    assert (MAGIC_MAZE.refuse_pointing(mall.state, (0, 0)) is None) == may_point
    mall.wait(180_000)
    assert MAGIC_MAZE.refuse_pointing(mall.state, (0, 0)).code == "silence"


def test_mall_has_no_talk_windows():
    mall = Mall(MALL, "Y  t")
    mall.wait(100_000)
    mall.act("yellow", "east")
    assert not mall.may_say()


def test_a_ping_names_its_sender_and_one_player_and_nothing_else():
    mall = Mall(CLASSIC, "Y", hands=FOUR_HANDS)
    assert mall.accept(0, Signal(2)).changes == (Signalled(sender=0, seat=2),)


def test_each_sender_may_ping_once_in_two_seconds():
    mall = Mall(CLASSIC, "Y", hands=FOUR_HANDS)
    mall.accept(0, Signal(2))
    mall.accept(1, Signal(2))
    mall.wait(1_999)
    assert mall.refuse(0, Signal(3)).code == "cooldown"
    mall.wait(1)
    mall.accept(0, Signal(3))


@in_every_ruleset
@pytest.mark.parametrize("seat", [0, 4, -1])
def test_a_signal_goes_to_another_player(rules, seat):
    assert Mall(rules, "Y", hands=FOUR_HANDS).refuse(0, Signal(seat)).code == "malformed"


@with_the_pawn
def test_there_is_one_pawn_and_all_see_who_sent_it_until_its_recipient_returns_it(rules):
    mall = Mall(rules, "Y", hands=FOUR_HANDS)
    mall.accept(0, Signal(2))
    assert mall.view(3)["pawn"] == Pawn(sender=0, seat=2, since=mall.now)
    assert mall.refuse(1, Signal(3)).code == "cooldown"
    assert mall.refuse(0, ReturnPawn()).code == "stale"
    mall.accept(2, ReturnPawn())
    mall.accept(1, Signal(3))


@with_the_pawn
def test_an_action_by_its_recipient_returns_the_pawn(rules):
    mall = Mall(rules, ".  Y", hands=FOUR_HANDS)
    mall.accept(0, Signal(2))
    mall.why_not("yellow", "east")
    mall.act("yellow", "west")
    assert mall.state.pawn
    mall.act("yellow", "east")
    assert mall.state.pawn is None


@with_the_pawn
def test_the_pawn_returns_by_itself_after_ten_seconds(rules):
    mall = Mall(rules, "Y", hands=FOUR_HANDS)
    mall.accept(0, Signal(2))
    mall.wait(9_999)
    assert mall.state.pawn
    mall.wait(1)
    assert mall.state.pawn is None


@with_the_pawn
def test_the_pawn_returns_when_its_recipient_is_away(rules):
    mall = Mall(rules, "Y", hands=FOUR_HANDS)
    mall.accept(0, Signal(2))
    mall.wait(1, away={1: 1})
    assert mall.state.pawn
    mall.wait(1, away={2: 1})
    assert mall.state.pawn is None


@with_the_pawn
def test_a_sender_waits_three_seconds_between_uses_of_the_pawn(rules):
    mall = Mall(rules, "Y", hands=FOUR_HANDS)
    mall.accept(0, Signal(2))
    mall.accept(2, ReturnPawn())
    mall.wait(2_999)
    assert mall.refuse(0, Signal(1)).code == "cooldown"
    mall.wait(1)
    mall.accept(0, Signal(1))


def test_in_tabletop_but_not_in_mall_the_pawn_s_holder_may_pass_it_on_at_once():
    mall, tabletop = (Mall(rules, "Y", hands=FOUR_HANDS) for rules in (MALL, TABLETOP))
    for table in (mall, tabletop):
        table.accept(0, Signal(2))
    assert mall.refuse(2, Signal(0)).code == "cooldown"
    tabletop.accept(2, Signal(0))
    tabletop.accept(0, Signal(1))
    assert tabletop.state.pawn == Pawn(sender=0, seat=1, since=tabletop.now)
