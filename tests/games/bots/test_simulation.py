"""A seeded sample of the runs behind the figures in docs/bots.md."""

from random import Random

import pytest
from msgspec.structs import replace

from games import data
from games.bots import suggest
from games.bots.simulation.crew import ACTION_MS
from games.bots.simulation.matches import SimulatedMatch, simulate
from games.bots.team import choose
from games.rules.commands import Act
from games.rules.engine import EVERYBODY_HERE, Status
from games.rules.magic_maze.catalogue import CLASSIC, MALL, RULESETS
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.engine import engine_for
from games.rules.magic_maze.levels import FIRST_LEVELS, LEVELS
from games.rules.magic_maze.view import legal
from tests.games.bots.tables import named


def run(rules, matches, **options):
    return simulate(rules, data.tile_set(rules.name), range(matches), **options)


def table_of_bots(rules, seed, seats=4, **options):
    bots = frozenset(range(seats))
    return SimulatedMatch(deal(rules, data.tile_set(rules.name), seats, seed, bots=bots, **options))


@pytest.mark.parametrize("rules", RULESETS.values(), ids=named)
def test_with_no_clock_every_deal_is_finished(rules):
    assert run(rules, 4, clock_ms=None).win_rate == 1


@pytest.mark.parametrize(
    "rules", [FIRST_LEVELS[level - 1] for level in (10, 11, 13, 17)], ids=named
)
def test_the_first_version_s_levels_are_still_played(rules):
    engine = engine_for([rules])
    state = engine.begin(deal(rules, data.tile_set("tabletop"), 4, 0, bots=frozenset(range(4))))
    for now in range(1000, 600_000, 1000):
        while event := engine.tick(state, now, EVERYBODY_HERE):
            state = engine.apply(state, event)
        for seat, command in choose(state, (), now, "normal"):
            state = engine.apply(state, engine.decide(state, seat, command, now))
    assert state.status is Status.WON


@pytest.mark.parametrize(
    ("level", "seats", "options"),
    [
        (10, 4, {"twists": ["one_per_tile"], "stack": "short"}),
        (10, 4, {"twists": ["two_malls"], "stack": "middle"}),
        (13, 9, {"twists": ["boss", "one_per_tile"]}),
        (2, 1, {"solo_cards": True}),
    ],
)
def test_a_lobby_s_options_are_played_to_a_win(level, seats, options):
    assert run(LEVELS[level], 2, seats=seats, options=options, clock_ms=None).wins == 2


@pytest.mark.parametrize(
    ("rules", "least"), [(CLASSIC, 0.9), (MALL, 0.9), (LEVELS[1], 0.9), (LEVELS[7], 0.6)]
)
def test_most_deals_are_won_on_the_clock(rules, least):
    assert run(rules, 15).win_rate >= least


@pytest.mark.parametrize("level", [7, 11, 13, 16, 17])
def test_no_level_is_a_wall_for_people_without_bots(level):
    assert run(LEVELS[level], 6, crew_action_ms=ACTION_MS).wins >= 4


def test_most_of_classic_is_won_with_a_slow_partner_who_makes_mistakes():
    with_partner, alone = run(CLASSIC, 10, slow_partner=True), run(CLASSIC, 10)
    assert with_partner.win_rate >= 0.7
    assert with_partner.typical_time_ms > alone.typical_time_ms
    assert with_partner.typical_moves > alone.typical_moves


@pytest.mark.parametrize("seats", [1, 2, 8])
def test_the_team_makes_one_action_a_second_whatever_its_size(seats):
    [result] = run(MALL, 1, seats=seats).results
    assert result.verdict == "won"
    assert result.moves == pytest.approx(result.time_ms / 1000, rel=0.05)


@pytest.mark.parametrize("rules", [MALL, LEVELS[13], LEVELS[16], LEVELS[17]], ids=named)
@pytest.mark.parametrize("seed", range(4))
def test_bots_finish_from_wherever_random_play_leaves_the_heroes(rules, seed):
    table, random = table_of_bots(rules, seed, clock_ms=None), Random(seed)
    for _ in range(30 * (seed + 1)):
        table.play_slot()
    for _ in range(100):
        seat, table.now = random.randrange(4), table.now + 1000
        if acts := legal(table.state, seat, table.now):
            table.command(seat, random.choice(acts))
    for _ in range(600):
        table.play_slot()
    assert table.state.status is Status.WON


@pytest.mark.parametrize("rules", [CLASSIC, MALL, LEVELS[7]], ids=named)
def test_suggestions_alone_win_a_match_of_people(rules):
    table = SimulatedMatch(deal(rules, data.tile_set(rules.name), 4, seed=5))
    assert suggest(table.state, 0) is None
    while not table.state.status.is_over:
        assert table.play_slot() == []
        if suggestion := suggest(table.state, table.now):
            assert isinstance(suggestion[1], Act)
            assert table.command(*suggestion) is None
    assert table.state.status is Status.WON


def test_a_mall_that_seals_itself_is_a_dead_end():
    classic = data.tile_set("classic")
    report = simulate(CLASSIC, replace(classic, tiles=classic.tiles[:3]), range(2))
    assert (report.dead_ends, report.wins, report.typical_moves) == (2, 0, None)


def test_a_hopeless_deal_with_no_clock_is_given_up():
    start, *stack = data.tile_set("classic").tiles
    cells = replace(start, plan=(".|.|.|.", "- - - -") * 3 + (".|.|.|.",))
    tile_set = replace(data.tile_set("classic"), tiles=(cells, *stack))
    assert simulate(CLASSIC, tile_set, [7], clock_ms=None).seeds("stuck") == [7]


def test_progress_is_told_after_each_match_and_a_run_repeats_exactly():
    told = []
    report = run(LEVELS[1], 3, on_progress=lambda results: told.append(len(results)))
    assert told == [1, 2, 3]
    assert report == run(LEVELS[1], 3)
