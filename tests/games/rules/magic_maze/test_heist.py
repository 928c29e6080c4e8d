from games.rules.commands import COLOURS, Act
from games.rules.magic_maze.catalogue import CLASSIC, MALL
from tests.games.rules.magic_maze.cast import TABLETOP, in_every_ruleset, under
from tests.support.ascii_board import Mall

ITEMS_THEN_EXITS = """
    Y  iy  xy
    O  io  xo
    G  ig  xg
    P  ip  xp"""


@under(CLASSIC, MALL)
def test_a_hero_takes_the_item_of_their_colour_by_stopping_on_it_and_keeps_it(rules):
    mall = Mall(rules, "Y  ig  iy  .")
    mall.act("yellow", "east")
    assert mall.state.taken == ()
    for way in ("east", "east", "west"):
        mall.act("yellow", way)
        assert mall.state.taken == ("yellow",)


def test_sliding_over_an_item_or_a_time_square_does_nothing():
    mall = Mall(CLASSIC, "Y  iy  t  .")
    mall.act("yellow", "east", (3, 0))
    assert (mall.state.taken, mall.seconds_left) == ((), 180)


def test_only_mall_draws_its_items_as_shops():
    shops = [Mall(rules, "Y").view()["rules"]["shops"] for rules in (CLASSIC, MALL, TABLETOP)]
    assert shops == [False, True, False]


def test_in_tabletop_all_four_must_stand_on_their_items_at_once():
    mall = Mall(TABLETOP, ITEMS_THEN_EXITS)
    mall.act("yellow", "east")
    mall.act("yellow", "west")
    for hero in ("orange", "green", "purple"):
        mall.act(hero, "east")
    assert (mall.state.taken, mall.state.alarm) == ((), False)
    mall.act("yellow", "east")
    assert (mall.state.taken, mall.state.alarm) == (COLOURS, True)


@in_every_ruleset
def test_the_fourth_item_sounds_the_alarm_and_the_fourth_hero_out_wins(rules):
    mall = Mall(rules, ITEMS_THEN_EXITS)
    for hero in COLOURS:
        assert not mall.state.alarm
        mall.act(hero, "east")
    mall.wait(42_000)
    for hero in COLOURS:
        assert mall.result == ("playing", None)
        mall.act(hero, "east")
        assert mall.at(hero) is None
    assert mall.result == ("won", "escaped")
    assert mall.outcome.seats[0].time_ms == 42_000
    mall.wait(999_000)
    assert (mall.result, mall.seconds_left) == (("won", "escaped"), 138)


@in_every_ruleset
def test_exits_are_shut_before_the_alarm(rules):
    mall = Mall(rules, "Y  xy")
    mall.act("yellow", "east")
    assert mall.at("yellow") == (1, 0)


def test_a_hero_waiting_on_an_exit_leaves_when_it_opens():
    mall = Mall(CLASSIC, ITEMS_THEN_EXITS)
    for hero in ("yellow", *COLOURS):
        mall.act(hero, "east")
    assert mall.at("yellow") is None


def test_in_classic_a_hero_must_stop_on_the_exit_of_their_own_colour():
    mall = Mall(CLASSIC, "Y  xg  xy  .", alarm=True)
    mall.act("yellow", "east")
    mall.act("yellow", "east", (3, 0))
    mall.act("yellow", "west")
    assert mall.at("yellow") is None
    refusal = mall.refuse(0, Act("west", "yellow", (2, 0)))
    assert (refusal.code, refusal.message()) == ("stale", "The yellow hero has left.")


def test_in_mall_the_one_yellow_exit_is_for_all():
    mall = Mall(MALL, "G  xy  P", alarm=True)
    mall.act("green", "east")
    mall.act("purple", "west")
    assert mall.at("green") is mall.at("purple") is None
