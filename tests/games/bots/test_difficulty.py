"""Difficulty is how much bots plan by themselves. It never makes them slow to help."""

import pytest

from games import data
from games.bots.simulation.characters import CHARACTERS, Person
from games.bots.simulation.matches import SimulatedMatch, simulate
from games.bots.team import DIFFICULTIES
from games.rules.commands import Signal
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.levels import LEVELS
from tests.games.bots.tables import moves, named, play, signals, with_bot

every_difficulty = pytest.mark.parametrize("difficulty", DIFFICULTIES)


@every_difficulty
@pytest.mark.parametrize("rules", [CLASSIC, MALL, LEVELS[1], LEVELS[7], LEVELS[16]], ids=named)
def test_a_lead_is_helped_at_once_whenever_it_comes(rules, difficulty):
    for waited_ms in range(0, 10_000, 700):
        mall = with_bot(rules, "Y . #\n# . #\n# . iy", person=("east",))
        mall.wait(waited_ms)
        mall.act("yellow", "east")
        assert [hero for _, hero, _ in moves(play(mall, 1, difficulty))] == ["yellow"]


@every_difficulty
@pytest.mark.parametrize("rules", [CLASSIC, MALL, LEVELS[7]], ids=named)
def test_in_a_whole_match_every_signal_is_answered_within_two_slots(rules, difficulty):
    setup = deal(rules, data.tile_set(rules.name), 4, 1, bots=frozenset({1, 2, 3}), clock_ms=None)
    table, asked = SimulatedMatch(setup, difficulty=difficulty), 0
    table.person = Person(CHARACTERS["beginner"], 0, 1)
    for turn in range(30):
        table.play_slot()
        bot = 1 + turn % 3
        if table.command(0, Signal(bot)) is None:
            asked += 1
            assert bot in dict(table.play_slot() + table.play_slot())
    assert asked > 10


@pytest.mark.parametrize(("difficulty", "moved"), [("easy", 2), ("normal", 1), ("hard", 0)])
def test_the_harder_the_fewer_heroes_they_move_by_themselves(difficulty, moved):
    drawing = "Y . # #\n# iy # #\n# # G .\n# # # ig"
    mall = with_bot(MALL, drawing, person=("south",))
    assert len({hero for _, hero, _ in moves(play(mall, 20, difficulty))}) == moved


@pytest.mark.parametrize("rules", [MALL, LEVELS[7]], ids=named)
def test_on_normal_they_use_every_slot_in_which_they_have_a_move(rules):
    mall = with_bot(rules, "Y . # #\n# . . #\n# # . iy", person=("west",))
    assert [second for second, _, _ in moves(play(mall, 5, "normal"))] == [1, 2, 3, 4, 5]


def test_on_hard_they_ask_for_a_lead_and_one_signal_starts_a_whole_errand():
    mall = with_bot(MALL, "Y . . iy", person=("west",))
    assert play(mall, 8, "hard") == [(8, Signal(0))]
    mall.wait(10_000)
    mall.accept(0, Signal(1))
    assert [to for _, _, to in moves(play(mall, 3, "hard"))] == [(1, 0), (2, 0), (3, 0)]


def test_a_pinged_bot_with_no_move_pings_whoever_has_one():
    mall = with_bot(CLASSIC, "Y . iy", hands=(("west",), ("north",), ("east",)))
    mall.accept(0, Signal(1))
    assert play(mall, 2, "hard") == [(1, Signal(2))]


@pytest.mark.parametrize(
    ("difficulty", "seconds"), [("easy", [3, 9, 15]), ("normal", [5, 13]), ("hard", [8, 20])]
)
def test_the_harder_the_later_and_rarer_the_signals(difficulty, seconds):
    mall = with_bot(CLASSIC, "Y . iy", person=("east",))
    assert signals(play(mall, 20, difficulty)) == seconds


def test_nobody_is_signalled_while_the_bots_have_work():
    mall = with_bot(MALL, "Y iy # #\n-\nig # # #\n. # # #\n. . . G", person=("east",))
    made = play(mall, 8)
    assert (len(moves(made)), signals(made)) == (5, [8])


def test_on_hard_the_clock_is_the_person_s_and_a_signal_brings_help_with_it():
    mall = with_bot(MALL, "t Y | iy", person=("east",))
    assert moves(play(mall, 160, "hard")) == []
    mall.wait(10_000)  # the pawn comes back
    mall.accept(0, Signal(1))
    assert moves(play(mall, 1, "hard")) == [(1, "yellow", (0, 0))]


def test_where_a_person_cannot_signal_the_bots_watch_the_clock_on_hard_too():
    mall = with_bot(LEVELS[15], "t Y | iy", person=("east",))
    assert [to for _, _, to in moves(play(mall, 179, "hard"))] == [(0, 0)]


def run(rules, matches, person=None, **options):
    tile_set, character = data.tile_set(rules.name), CHARACTERS.get(person)
    return simulate(rules, tile_set, range(matches), person=character, **options)


def test_difficulty_means_nothing_at_a_table_of_bots():
    assert run(CLASSIC, 1, difficulty="hard") == run(CLASSIC, 1, difficulty="easy")


def test_each_difficulty_takes_longer_than_the_one_before():
    reports = [run(LEVELS[1], 3, "attentive", difficulty=d, clock_ms=None) for d in DIFFICULTIES]
    easy, normal, hard = (report.typical_time_ms for report in reports)
    assert easy < normal < hard


def test_on_normal_it_matters_what_the_person_does():
    leader, presser = run(CLASSIC, 8, "leader"), run(CLASSIC, 8, "random")
    assert (leader.wins, presser.wins <= 2) == (8, True)
    assert leader.person.signalled < 0.1 * leader.person.actions


@pytest.mark.parametrize("level", [10, 11, 13, 17])
def test_a_beginner_s_slips_leave_no_twist_beyond_the_bots(level):
    assert run(LEVELS[level], 1, "beginner", difficulty="easy", clock_ms=None).stuck == 0
