from random import Random

import pytest

from games.data import tile_set
from games.rules.commands import ACTIONS
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.deal import deal
from tests.games.rules.magic_maze.cast import TABLETOP, in_every_ruleset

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
