from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from games import data
from games.bots.simulation.matches import simulate
from games.rules.commands import COLOURS
from games.rules.grid import DIRECTIONS
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.checks import check_tile_set
from games.rules.magic_maze.geometry import DOOR_SIDES, TILE_SQUARES
from games.rules.magic_maze.tiles import EDGE_KINDS, Condition, Feature, RulesetName, Tile

CLASSIC, MALL, TABLETOP = map(data.tile_set, get_args(RulesetName))
HALL = (". . . .", "       ") * 3 + (". . . .",)
# The north-west square can be entered only from the east.
ALCOVE = (". . . .", "-      ", *HALL[2:])
IN = Feature("in", (1, 3))


def plus(tile_set, *features, plan=HALL, **fields):
    new = Tile(**{"id": "new", "colour": "green", "plan": plan, "features": features} | fields)
    return replace(tile_set, tiles=(*tile_set.tiles, new))


def changed(tile_set, change):
    return replace(tile_set, tiles=tuple(map(change, tile_set.tiles)))


def without(tile_set, unwanted):
    return changed(
        tile_set, lambda t: replace(t, features=tuple(f for f in t.features if not unwanted(t, f)))
    )


def with_start(tile_set, **fields):
    return changed(tile_set, lambda tile: replace(tile, **fields) if tile.start else tile)


def gate(**condition):
    return Feature("gate", (0, 0), side="east", opens=Condition(**condition))


def in_alcove(tile_set, barrier, kind, colour=None):
    return plus(tile_set, IN, barrier, Feature(kind, (0, 0), colour), plan=ALCOVE)


def the_problem(tile_set):
    [problem] = check_tile_set(tile_set)
    return problem


@pytest.mark.parametrize(
    ("tile_set", "feature", "words"),
    [
        (CLASSIC, Feature("out", (3, 3)), "Move it to one of these squares: north [2, 0]"),
        (CLASSIC, Feature("in", (2, 0)), "only one in door"),
        (CLASSIC, Feature("escalator", (0, 0)), "one end"),
        (CLASSIC, Feature("escalator", (0, 0), to=(0, 0)), "one end"),
        (CLASSIC, Feature("time", (1, 3)), "The in door and the hourglass share one square"),
        (CLASSIC, Feature("time", (0, 0), to=(1, 1)), "no use for “to”"),
        (CLASSIC, Feature("item", (0, 0)), "no colour"),
        (CLASSIC, Feature("exit", (0, 0)), "no colour"),
        (CLASSIC, Feature("vortex", (0, 0)), "no colour"),
        (CLASSIC, gate(alarm=True), "The classic ruleset has no gate"),
        (MALL, Feature("camera", (0, 0)), "The mall ruleset has no camera"),
        (MALL, Feature("out", (2, 0)), "no colour"),
        (MALL, gate(), "can never open"),
        (MALL, gate(seconds=3600), "no match lasts over 960 seconds"),
        (MALL, gate(seconds=5, alarm=True), "several conditions"),
        (MALL, replace(gate(alarm=True), side="west"), "leads nowhere"),
        (MALL, Feature("timer_wall", (0, 0), "green"), "on no edge"),
        (MALL, Feature("timer_wall", (1, 3), "green", side="south"), "in a doorway"),
        (TABLETOP, Feature("out", (2, 0)), "no colour"),
    ],
)
def test_a_faulty_feature_is_named_by_its_tile_and_square(tile_set, feature, words):
    problem = the_problem(plus(tile_set, IN, feature))
    assert (problem.tile, problem.square) == ("new", feature.at)
    assert words in problem.message()


LOW_DOOR = Feature("low_door", (0, 0), side="east")
SOLID_CORNER = ("# . . .", *HALL[1:])
SHUT_CORNER = (".|. . .", *ALCOVE[1:])
TIME = Feature("time", (0, 0))


@pytest.mark.parametrize(
    ("tile_set", "told"),
    [
        (plus(CLASSIC), "new: This tile has no in door"),
        (plus(CLASSIC, IN, id="jeweller"), "jeweller: 2 tiles have this name"),
        (plus(CLASSIC, start=True), "new: There is only one start tile"),
        (replace(CLASSIC, tiles=CLASSIC.tiles[1:]), "There is no start tile"),
        (plus(MALL, IN, colour=None), "new: No marker can draw a tile with no colour"),
        (plus(CLASSIC, IN, TIME, plan=SOLID_CORNER), "new [0, 0]: This hourglass is on a solid"),
        (
            plus(CLASSIC, IN, Feature("escalator", (3, 3), to=(0, 0)), plan=SOLID_CORNER),
            "new [3, 3]: This escalator ends on a solid square",
        ),
        (plus(CLASSIC, IN, TIME, plan=SHUT_CORNER), "new [0, 0]: No hero can reach this hourglass"),
        (
            plus(MALL, IN, gate(alarm=True), Feature("timer_wall", (1, 0), "green", side="west")),
            "new [1, 0]: The gate and the timer wall share one edge",
        ),
        (in_alcove(TABLETOP, LOW_DOOR, "exit", "orange"), "new [0, 0]: Only the orange hero"),
        (
            plus(
                TABLETOP,
                IN,
                Feature("time", (1, 0)),
                Feature("camera", (0, 0)),
                plan=(". .|. .", *ALCOVE[1:]),
            ),
            "new [0, 0]: The way to this camera needs a stop on an hourglass",
        ),
        (
            in_alcove(MALL, gate(item="orange"), "item", "orange"),
            "new [0, 0]: The gate before this",
        ),
        (
            plus(
                MALL,
                IN,
                Feature("out", (2, 0), "green"),
                replace(gate(item="green"), at=(2, 0), side="west"),
                plan=(". . . #", "    -  ", *HALL[2:]),
            ),
            "new [2, 0]: The item that opens the gate before this door may be dealt beyond it",
        ),
        (
            plus(TABLETOP, IN, Feature("item", (0, 0), "green"), Feature("item", (3, 0), "orange")),
            "new [3, 0]: Level 17 allows one hero on a tile",
        ),
        (
            without(TABLETOP, lambda t, f: t.start and (f.kind, f.colour) == ("vortex", "green")),
            "grand-hall: Level 13 joins its malls",
        ),
        (
            without(CLASSIC, lambda _, f: (f.kind, f.colour) == ("item", "green")),
            "There is no green item. Add one to a tile.",
        ),
        (without(MALL, lambda _, f: f.kind == "exit"), "There is no exit."),
        (
            changed(TABLETOP, lambda t: replace(t, level=3) if t.id == "taxi-rank" else t),
            "There is no yellow exit. Add one to a tile of level 2 or lower.",
        ),
        (without(CLASSIC, lambda t, f: f.kind == "out" and not t.start), "The doors run out"),
        (with_start(CLASSIC, features=(IN,)), "atrium [1, 3]: The start tile has no in door"),
        (
            with_start(CLASSIC, features=(Feature("time", (1, 1)),)),
            "atrium [1, 1]: A hero starts on this square. Move the hourglass",
        ),
        (
            with_start(CLASSIC, plan=(*HALL[:4], ". . # .", *HALL[5:])),
            "atrium [2, 2]: A hero starts on this square. Paint floor",
        ),
        (
            with_start(CLASSIC, plan=(*HALL[:3], "    -  ", ". .|.|.", "    -  ", HALL[6])),
            "atrium [2, 2]: The hero who starts here is shut off",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_fault_gives_one_problem(tile_set, told):
    assert str(the_problem(tile_set)).startswith(told)


@pytest.mark.parametrize(
    "tile_set",
    [
        in_alcove(TABLETOP, LOW_DOOR, "time"),
        in_alcove(TABLETOP, Feature("time", (1, 0)), "camera"),  # a hero can slide over it
        in_alcove(MALL, gate(alarm=True), "exit"),
        in_alcove(MALL, gate(item="purple"), "item", "orange"),
    ],
)
def test_a_barrier_that_leaves_the_match_winnable_is_allowed(tile_set):
    assert check_tile_set(tile_set) == []


def test_two_items_that_unlock_each_other_are_both_named():
    problems = check_tile_set(in_alcove(MALL, gate(item="purple"), "item", "green"))
    assert [problem.tile for problem in problems] == ["magic-shop", "new"]


def test_every_marker_with_no_tile_of_its_colour_is_named():
    problems = check_tile_set(
        changed(MALL, lambda t: replace(t, colour="green") if t.colour == "purple" else t)
    )
    markers = {(t.id, d.at) for t in MALL.tiles for d in t.all_of("out") if d.colour == "purple"}
    assert {(problem.tile, problem.square) for problem in problems} == markers


def test_every_tile_that_no_marker_draws_is_named():
    problems = check_tile_set(without(MALL, lambda _, f: (f.kind, f.colour) == ("out", "purple")))
    assert [p.tile for p in problems] == [t.id for t in MALL.tiles if t.colour == "purple"]


def test_an_empty_set_is_told_what_it_needs():
    assert len(check_tile_set(replace(CLASSIC, tiles=()))) == 1 + 4 + 4


def random_feature(random, kinds):
    kind, squares = random.choice(kinds), TILE_SQUARES
    opens = [Condition(seconds=20), Condition(item=random.choice(COLOURS)), Condition(alarm=True)]

    def usually(wanted, value):
        return value if wanted == (random.random() < 0.95) else None

    return Feature(
        kind,
        random.choice([*DOOR_SIDES] if usually(kind in ("in", "out"), True) else squares),
        usually(True, random.choice(COLOURS)),
        usually(kind == "escalator", random.choice(squares)),
        usually(kind in EDGE_KINDS, random.choice(DIRECTIONS)),
        usually(kind == "gate", random.choice(opens)),
    )


def mutated(tile_set, random):
    """The set after one careless edit."""
    tiles = list(tile_set.tiles)
    index = random.randrange(len(tiles))
    tile, roll = tiles[index], random.random()
    if roll < 0.4:
        kinds = sorted(levels_of(tile_set.ruleset)[-1].features)
        tiles[index] = replace(tile, features=(*tile.features, random_feature(random, kinds)))
    elif roll < 0.6 and tile.features:
        kept = random.sample(tile.features, len(tile.features) - 1)
        tiles[index] = replace(tile, features=tuple(kept))
    elif roll < 0.95:
        plan, x, y = [list(row) for row in tile.plan], random.randrange(7), random.randrange(7)
        plan[y][x] = random.choice([[".#", " |"], [" -", " +"]][y % 2][x % 2])
        tiles[index] = replace(tile, plan=tuple(map("".join, plan)))
    else:
        tiles[index] = replace(random.choice(tiles), id=tile.id, start=tile.start)
    return replace(tile_set, tiles=tuple(tiles))


def edited_but_clean(tile_set, random, edits):
    for _ in range(edits):
        if not check_tile_set(draft := mutated(tile_set, random)):
            tile_set = draft
    return tile_set


@pytest.mark.parametrize("tile_set", [CLASSIC, MALL, TABLETOP], ids=get_args(RulesetName))
def test_problems_of_a_wrecked_set_point_at_its_own_tiles(tile_set):
    random, problems = Random(1), []
    for _ in range(20):
        for _ in range(10):
            tile_set = mutated(tile_set, random)
        problems += check_tile_set(tile_set)
    assert problems
    assert {problem.tile for problem in problems} <= {None, *(tile.id for tile in tile_set.tiles)}


@pytest.mark.parametrize("tile_set", [CLASSIC, MALL, TABLETOP], ids=get_args(RulesetName))
def test_a_set_that_passes_is_played_to_a_win(tile_set):
    edited = edited_but_clean(tile_set, Random(2), edits=40)
    assert edited != tile_set
    for rules in levels_of(tile_set.ruleset)[::4]:
        assert simulate(rules, edited, range(2), clock_ms=None).wins == 2
