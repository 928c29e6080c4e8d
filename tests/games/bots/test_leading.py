"""How bots take a person's lead."""

import pytest

from games import data
from games.bots.guesses import DOUBT_MS
from games.bots.leads import takes_back
from games.bots.people import PATIENCE_MS
from games.bots.simulation.characters import CHARACTERS, Person
from games.bots.simulation.matches import SimulatedMatch, simulate
from games.bots.team import DIFFICULTIES
from games.rules.commands import Act, Signal
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.changes import HeroMoved, ItemTaken, SquareSpent, TilePlaced
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.levels import LEVELS
from tests.games.bots.tables import SHOP, TWO_DOORS, moves, play, with_bot


def way(made):
    return [to for _, _, to in moves(made)]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_lead_is_followed_to_its_end_however_long_that_takes(difficulty):
    mall = with_bot(MALL, TWO_DOORS, SHOP, person=("south",))
    mall.act("yellow", "south")
    mall.act("yellow", "south")
    assert way(play(mall, 20, difficulty))[:5] == [(1, 3), (0, 3), (0, 2), (0, 1), None]


def test_part_of_a_slide_is_a_lead_as_when_it_is_made_by_keyboard():
    mall = with_bot(CLASSIC, TWO_DOORS, SHOP, person=("south",))
    mall.act("yellow", "south", (2, 2))
    assert play(mall, 4) == [(3, Signal(0))]
    mall.act("yellow", "south")
    assert way(play(mall, 3)) == [(0, 3), (0, 1), None]


def test_a_hero_who_is_led_past_a_vortex_is_not_dragged_back_to_it():
    drawing = """
        Y+vy . . .
        #    # # .
        #    . . .
        vy   iy # #"""
    mall = with_bot(MALL, drawing, person=("east",), bot=("east", "south", "west", "vortex"))
    mall.act("yellow", "east")
    assert way(play(mall, 7)) == [(2, 0), (3, 0), (3, 1), (3, 2), (2, 2), (1, 2), (1, 3)]


FORK = """
    #  #  d  #
    #  #  .  #
    Y  .  .  d
"""


def test_a_led_hero_waits_a_slot_where_the_person_could_turn_off():
    mall = with_bot(MALL, FORK, SHOP, person=("east", "north"), bot=("east", "explore"))
    mall.act("yellow", "east")
    assert moves(play(mall, 4)) == [
        (1, "yellow", (2, 2)),
        (3, "yellow", (3, 2)),
        (4, "yellow", None),
    ]


def test_whom_a_person_signals_tells_which_door_they_mean():
    hands = (("east",), ("east", "explore"), ("north",))
    mall = with_bot(MALL, FORK, SHOP, hands=hands)
    mall.act("yellow", "east")
    mall.act("yellow", "east")
    mall.accept(0, Signal(2))
    assert way(play(mall, 3)) == [(2, 1), (2, 0), None]


def test_a_door_that_the_person_does_not_open_is_given_up_for_the_next_likeliest():
    mall = with_bot(MALL, FORK, SHOP, person=("east", "explore"), bot=("east", "west", "north"))
    mall.act("yellow", "east")
    made = moves(play(mall, 14))
    assert [to for _, _, to in made] == [(2, 2), (3, 2), (2, 2), (2, 1), (2, 0)]
    assert made[2][0] - made[1][0] >= DOUBT_MS / 1000


def test_a_signal_calls_a_hero_away_from_the_wrong_door():
    hands = (("east", "explore"), ("east", "west"), ("north",))
    mall = with_bot(MALL, FORK, SHOP, hands=hands)
    mall.act("yellow", "east")
    assert way(play(mall, 2)) == [(2, 2), (3, 2)]
    mall.accept(0, Signal(1))
    assert way(play(mall, 3)) == [(2, 2), (2, 1), (2, 0)]


def test_a_lead_takes_turns_with_the_clock():
    drawing = "t . . G\n- - - -\nY . . .\n- - -  \niy . . ."
    mall = with_bot(MALL, drawing, person=("east",), bot=("east", "south", "west"))
    mall.wait(140_000)
    mall.act("yellow", "east")
    assert [hero for _, hero, _ in moves(play(mall, 4))] == ["green", "yellow"] * 2


def test_a_move_that_leads_nowhere_stands_while_there_is_other_work():
    mall = with_bot(MALL, ". Y . iy\n- - - -\nG . . .\nig . . .", person=("west", "south"))
    mall.act("yellow", "west")
    made = moves(play(mall, 17))
    assert made == [(15, "yellow", (1, 0)), (16, "yellow", (2, 0)), (17, "yellow", (3, 0))]


def test_a_hero_who_had_to_be_taken_back_is_the_bots_again():
    mall = with_bot(MALL, ". Y . iy", person=("west",))
    mall.act("yellow", "west")
    assert [second for second, _, _ in moves(play(mall, 5))] == [3, 4, 5]


@pytest.mark.parametrize("rules", [CLASSIC, MALL, LEVELS[4]], ids=lambda rules: rules.name)
def test_in_whole_matches_no_bot_takes_a_fresh_move_back_unasked(rules):
    chances = 0
    for seed in range(3):
        setup = deal(
            rules, data.tile_set(rules.name), 4, seed, bots=frozenset({1, 2, 3}), clock_ms=None
        )
        table, last = SimulatedMatch(setup, difficulty="easy"), {}
        table.person = Person(
            CHARACTERS["leader"]._replace(slips=0.3, signals_after_ms=None), 0, seed
        )
        for _ in range(120):
            before = table.now
            table.play_slot()
            for event in (event for event in table.recent if event.at > before):
                for move in (each for each in event.changes if isinstance(each, HeroMoved)):
                    at, seat, previous = last.get(move.hero, (0, None, None))
                    if event.seat != 0 and seat == 0 and event.at < at + PATIENCE_MS:
                        chances += 1
                        assert not takes_back(
                            Act(move.action, move.hero, move.origin, move.to), previous
                        )
                    last[move.hero] = (event.at, event.seat, move)
                if any(isinstance(c, TilePlaced | ItemTaken | SquareSpent) for c in event.changes):
                    last.clear()  # a move may have served its purpose
    assert chances > 10


@pytest.mark.parametrize("person", ["leader", "hinter", "slow", "fickle"])
def test_most_leads_are_followed_however_they_are_given(person):
    tile_set = data.tile_set("classic")
    part = simulate(CLASSIC, tile_set, range(6), person=CHARACTERS[person]).person
    assert part.followed > 0.75 * part.leads > 15
