from collections import Counter

import pytest

from games import data
from games.rules.commands import COLOURS
from games.rules.grid import DIRECTIONS
from games.rules.magic_maze.board import Board, lay
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.checks import check_tile_set
from games.rules.magic_maze.deal import tiles_in_play

every_set = pytest.mark.parametrize("slug", data.TILE_SETS)


def features(tiles, kind):
    return [feature for tile in tiles for feature in tile.all_of(kind)]


@every_set
def test_it_passes_every_check(slug):
    assert data.tile_set(slug).ruleset == slug
    assert check_tile_set(data.tile_set(slug)) == []


@every_set
def test_it_uses_every_feature_of_its_ruleset(slug):
    used = {feature.kind for tile in data.tile_set(slug).tiles for feature in tile.features}
    assert used == levels_of(slug)[-1].features


@every_set
def test_time_is_limited_to_four_squares_and_two_walls(slug):
    tiles = data.tile_set(slug).tiles
    assert len(features(tiles, "time")) <= 4
    assert len(features(tiles, "timer_wall")) <= 2


@every_set
def test_time_squares_items_and_exits_are_in_alcoves(slug):
    for tile in data.tile_set(slug).tiles:
        board = Board().with_tile(lay(tile, (0, 0)))
        for square in board.all_of("time") + board.all_of("item") + board.all_of("exit"):
            ways_in = [side for side in DIRECTIONS if board.neighbour(square.at, side)]
            assert len(ways_in) == 1, (tile.id, square)


@pytest.mark.parametrize(("slug", "least"), [("classic", 12), ("mall", 16)])
def test_the_stack_is_large_enough(slug, least):
    assert len(data.tile_set(slug).tiles) - 1 >= least


def test_the_mall_has_four_shops_one_yellow_exit_and_each_kind_of_gate():
    tiles = data.tile_set("mall").tiles
    assert Counter(shop.colour for shop in features(tiles, "item")) == Counter(COLOURS)
    assert [way_out.colour for way_out in features(tiles, "exit")] == ["yellow"]
    conditions = [gate.opens for gate in features(tiles, "gate")]
    assert all(any(getattr(c, field) for c in conditions) for field in ("seconds", "item", "alarm"))


def test_each_tabletop_level_has_its_stack_and_its_new_feature():
    stacks = [tiles_in_play(data.tile_set("tabletop"), rules) for rules in levels_of("tabletop")]

    def counts(kind):
        return [len(features(tiles, kind)) for tiles in stacks[:7]]

    assert [len(tiles) - 1 for tiles in stacks] == [8, 11, 11, 13, 14, 16] + [18] * 11
    assert counts("exit") == [1, 4, 4, 4, 4, 4, 4]
    assert counts("low_door") == [0, 0, 0, 2, 2, 2, 2]
    assert counts("crystal_ball") == [0, 0, 0, 0, 1, 1, 1]
    assert counts("camera") == [0, 0, 0, 0, 0, 2, 4]
