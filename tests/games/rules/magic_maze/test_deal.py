from itertools import pairwise
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.data import tile_set
from games.rules.commands import ACTIONS
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.deal import Setup, again, deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.hands import actions_in_play, deal_table, worth
from games.rules.magic_maze.levels import LEVELS
from tests.games.rules.magic_maze.cast import TABLETOP, in_every_ruleset
from tests.support.table import Table

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
FOUR = "N · S Explore · E Escalator · W Vortex"


def read(hands):
    return [{COMPASS.get(word, word.lower()) for word in hand.split()} for hand in hands.split("·")]


def dealt(rules, players, seed=0):
    return [set(hand) for hand in rules.deal_hands(players, Random(seed))]


def test_classic_takes_exactly_four_players_and_the_others_one_to_eight():
    limits = [(rules.min_players, rules.max_players) for rules in (CLASSIC, MALL, TABLETOP)]
    assert limits == [(4, 4), (1, 8), (1, 8)]


def test_classic_deals_all_seven_actions_at_random_one_or_two_each():
    deals = [dealt(CLASSIC, 4, seed) for seed in range(60)]
    for hands in deals:
        assert sorted(map(len, hands)) == [1, 2, 2, 2]
        assert set().union(*hands) == set(ACTIONS)
    for seat in range(4):
        assert set().union(*(hands[seat] for hands in deals)) == set(ACTIONS)
        assert {len(hands[seat]) for hands in deals} == {1, 2}


@pytest.mark.parametrize(
    ("mall", "tabletop"),
    [
        ("N E S W Explore Escalator Vortex", "N E S W Explore Escalator Vortex"),
        ("N E Explore · S W Escalator Vortex", "N E Vortex · S W Explore Escalator"),
        ("N E Vortex · S Explore · W Escalator", "N E · S Explore Escalator · W Vortex"),
        (FOUR, FOUR),
        ("N · S · E · W · Explore Escalator Vortex", FOUR + " · W"),
        ("N · S · E · W · Explore · Escalator Vortex", FOUR + " · W · E"),
        ("N · S · E · W · Explore · Escalator · Vortex", FOUR + " · W · E · S"),
        ("N · S · E · W · Explore · Escalator · Vortex · N", FOUR + " · W · E · S · N"),
    ],
)
def test_mall_and_tabletop_deal_hands_by_their_tables(mall, tabletop):
    players = len(read(mall))
    assert dealt(MALL, players) == read(mall)
    assert dealt(TABLETOP, players) == read(tabletop)


@in_every_ruleset
def test_heroes_start_on_the_four_centre_squares_in_random_order(rules):
    deals = [deal(rules, tile_set(rules.name), 4, seed).heroes for seed in range(30)]
    centre = {(1, 1), (2, 1), (1, 2), (2, 2)}
    assert all(set(heroes.values()) == centre for heroes in deals)
    assert {heroes["green"] for heroes in deals} == centre


@in_every_ruleset
def test_the_seed_alone_shuffles_the_stack(rules):
    first, again, other = (deal(rules, tile_set(rules.name), 4, seed) for seed in (1, 1, 2))
    assert first == again
    assert first.stack != other.stack
    assert set(first.stack) == set(other.stack)


def tables():
    for rules in (CLASSIC, MALL, TABLETOP, LEVELS[9], LEVELS[16]):
        for seats in range(max(2, rules.min_players), rules.max_players + 1):
            for people in range(1, seats):
                yield rules, seats, people


def test_among_bots_people_get_the_best_hands_and_every_action_is_still_held():
    for seed, (rules, seats, people) in enumerate(tables()):
        random = Random(seed)
        bots = frozenset(random.sample(range(seats), seats - people))
        hands = deal_table(rules, seats, bots, seed % 5, random)
        theirs = [worth(hand) for seat, hand in enumerate(hands) if seat not in bots]
        assert min(theirs) >= max(worth(hands[seat]) for seat in bots)
        assert set().union(*hands) == set(actions_in_play(rules))
        if rules is not CLASSIC:
            assert sorted(hands) == sorted(rules.deal_hands(seats, random))


@pytest.mark.parametrize("people", [1, 2, 3])
def test_in_classic_each_person_among_bots_has_two_actions_with_a_direction(people):
    for seed in range(100):
        for hand in deal_table(CLASSIC, 4, frozenset(range(people, 4)), 0, Random(seed))[:people]:
            assert len(hand) == 2
            assert set(hand) & set(COMPASS.values())


@pytest.mark.parametrize("people", [1, 2, 3, 4])
def test_each_rematch_gives_every_person_another_hand(people):
    bots = frozenset(range(people, 4))
    deals = [
        deal(MALL, tile_set("mall"), 4, seed, bots=bots, options={"rotation": seed}).hands
        for seed in range(6)
    ]
    for last, following in pairwise(deals):
        assert all(last[seat] != following[seat] for seat in range(people))


def test_a_deal_played_again_is_the_same_and_unranked():
    options = {"twists": ["collapse"], "stack": "short", "rotation": 2}
    first = deal(LEVELS[8], tile_set("tabletop"), 4, 5, bots=frozenset({1}), options=options)
    stored = msgspec.json.decode(msgspec.json.encode(first), type=Setup)
    assert again(stored, LEVELS[8], 4, bots=first.bots) == replace(first, is_repeat=True)
    smaller = again(stored, LEVELS[8], 2)
    assert (smaller.stack, smaller.heroes, len(smaller.hands)) == (first.stack, first.heroes, 2)
    plain = deal(MALL, tile_set("mall"), 1, 5)
    assert Table(MAGIC_MAZE, plain).outcome.unranked == ""
    assert Table(MAGIC_MAZE, again(plain, MALL, 1)).outcome.unranked == "seen"


def test_one_seed_gives_any_table_the_same_mall():
    alone = deal(MALL, tile_set("mall"), 1, 9)
    crowd = deal(MALL, tile_set("mall"), 6, 9, bots=frozenset({2}), options={"rotation": 3})
    assert (alone.stack, alone.heroes) == (crowd.stack, crowd.heroes)
