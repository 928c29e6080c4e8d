"""What a lobby may change, and that no mix of it deals a hopeless mall."""

from random import Random

import pytest

from games.data import tile_set
from games.rules import variations
from games.rules.commands import ACTIONS, COLOURS, Act, TurnCard
from games.rules.magic_maze import options
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from games.rules.magic_maze.changes import TilesReturned
from games.rules.magic_maze.collapse import choose
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.exploring import explore, restock
from games.rules.magic_maze.geometry import mall_of
from games.rules.magic_maze.levels import LEVELS, STACK_SIZES
from games.rules.magic_maze.twists import TWISTS
from games.rules.magic_maze.view import visible
from tests.games.rules.magic_maze.cast import flip
from tests.support.ascii_board import Mall
from tests.support.table import Table


def dealt(level, seats=4, seed=0, **chosen):
    return Table(MAGIC_MAZE, deal(LEVELS[level], tile_set("tabletop"), seats, seed, options=chosen))


def test_what_each_ruleset_offers():
    def names(rules):
        return [offer.name for offer in options.offers(rules)]

    assert names(CLASSIC) == names(MALL) == []
    assert names(LEVELS[1]) == ["free_talk", "solo_cards", "twists"]
    assert names(LEVELS[7]) == ["solo_cards", "twists"]
    assert names(LEVELS[9]) == ["stack", "twists"]
    assert [choice.value for choice in options.offers(LEVELS[7])[-1].choices] == list(TWISTS)


@pytest.mark.parametrize(
    ("level", "chosen", "words"),
    [
        (2, {"free_talk": True}, "no such option"),
        (7, {"stack": "short"}, "no such option"),
        (8, {"stack": "huge"}, "not one of the choices"),
        (8, {"stack": {}}, "not one of the choices"),
        (8, {"solo_cards": "yes"}, "true or false"),
        (8, {"twists": "boss"}, "list of names"),
        (8, {"twists": [["boss"]]}, "doesn't work in this level"),
        (1, {"twists": ["two_malls"]}, "doesn't work in this level"),
        (7, {"twists": ["two_malls", "no_vortex"]}, "need vortexes"),
        (7, {"twists": ["boss"], "solo_cards": True}, "for one player"),
        (1, {"twists": ["no_talk"], "free_talk": True}, "Free talk"),
    ],
)
def test_a_choice_that_cannot_be_played_is_refused_with_the_reason(level, chosen, words):
    with pytest.raises(variations.BadOptionError, match=words) as caught:
        options.clean(LEVELS[level], chosen)
    assert caught.value.option in chosen


def test_a_new_level_keeps_what_it_can_of_a_choice():
    chosen = {"twists": ["no_vortex", "boss", "two_malls"], "free_talk": True, "rotation": 2}
    assert options.fitting(LEVELS[13], chosen) == {"twists": ["boss"]}
    assert options.seats(LEVELS[13], chosen) == range(3, 10)
    assert options.seats(LEVELS[13], {"solo_cards": True}) == range(1, 2)


@pytest.mark.parametrize("stack", ["short", "middle", "full"])
def test_only_the_campaign_s_stack_is_ranked_and_each_keeps_the_hourglasses(stack):
    chosen = {"stack": stack, "twists": [], "solo_cards": False, "rotation": 1}
    table, is_ranked = dealt(8, **chosen), stack == LEVELS[8].stack
    assert table.outcome.unranked == ("" if is_ranked else "custom_rules")
    assert table.view()["tiles_left"] == STACK_SIZES.get(stack, 18)
    hourglasses = sum(len(tile.all_of("time")) for tile in table.setup.stack)
    assert hourglasses == min(3, len(table.setup.stack) - 8)


def test_free_talk_needs_no_window_and_opens_none():
    mall = Mall(LEVELS[1], "Y  t  .", options={"free_talk": True})
    assert mall.may_say()
    mall.act("yellow", "east")
    mall.act("yellow", "east")
    assert mall.outcome.unranked == "custom_rules"


def test_the_solo_cards_come_round_in_one_order_until_a_flip_shuffles_them():
    def round_of_cards():
        return [mall.accept(0, TurnCard()).changes[0].hands[0][0] for _ in ACTIONS]

    mall = Mall(LEVELS[1], "Y  t", hands=(("west",),), options={"solo_cards": True})
    assert mall.refuse(0, Act("east", "yellow", (0, 0))).code == "not_your_action"
    order = round_of_cards()
    assert (set(order), round_of_cards()) == (set(ACTIONS), order)
    while mall.state.hands != (("east",),):
        mall.accept(0, TurnCard())
    flip(mall)
    assert "".join(round_of_cards()) not in "".join(order * 2)
    assert Mall(LEVELS[1], "Y").refuse(0, TurnCard()).code == "not_your_action"


def test_the_order_of_the_solo_cards_is_secret():
    table = dealt(16, seats=1, seed=7, solo_cards=True)
    table.wait(3_000)
    assert visible(table.state).seed == 0
    cards = {table.accept(0, TurnCard()).changes[0].hands[0] for _ in ACTIONS}
    assert cards == {(action,) for action in ACTIONS if action != "vortex"}


def test_twists_add_up():
    state = dealt(16, twists=["boss", "next_tile"]).state
    assert (state.hands.count(()), bool(state.next_tile)) == (1, True)
    assert set().union(*state.hands) == set(ACTIONS) - {"vortex"}


@pytest.mark.parametrize("seed", range(40))
def test_no_mix_of_twists_and_no_order_of_exploring_leaves_a_deal_hopeless(seed):
    random = Random(seed)
    twists = random.sample(list(TWISTS), 3)
    stack = random.choice(["short", "middle", "full"])
    table = dealt(random.choice([11, 13, 13]), seed=seed, twists=twists, stack=stack)
    draft, flips = Draft(table.state, 0, Act("explore"), 0), 3
    while draft.state.live_doors:
        explore(draft, random.choice(draft.state.live_doors))
        if draft.state.rules.collapses and flips and random.random() < 0.3:
            flips -= 1
            draft.add(TilesReturned(choose(draft.state)))
            restock(draft)
    board = draft.state.board
    assert draft.state.ending is None
    starts = [tile.origin for tile in board.tiles if tile.start]
    assert len(board.joined_to(starts, ())) == len(board.tiles)
    items, exits = ({s.colour: mall_of(s.at) for s in board.all_of(k)} for k in ("item", "exit"))
    assert (set(items), items) == (set(COLOURS), exits)
    assert len(set(items.values())) == draft.state.rules.malls
