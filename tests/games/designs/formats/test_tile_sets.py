import json
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import data
from games.designs.formats.text import MAX_FILE_BYTES, RefusedError, tidy_name
from games.designs.formats.tile_sets import read_tile_set, tile_set_schema, write_tile_set
from games.designs.tile_sets import TILE_SETS
from games.rules.commands import COLOURS
from games.rules.grid import DIRECTIONS
from games.rules.magic_maze.checks import check_tile_set
from games.rules.magic_maze.tiles import MAX_TILES, Condition, Feature, Tile, TileSet

quickly = settings(derandomize=True, deadline=None, database=None, max_examples=60)

DOCS = Path(__file__).parents[4] / "docs"
MALL = write_tile_set(data.tile_set("mall"))
SCHEMA = jsonschema.Draft202012Validator(tile_set_schema())
KINDS = SCHEMA.schema["$defs"]["Feature"]["properties"]["kind"]

names = st.text(min_size=1, max_size=20).map(tidy_name).filter(bool)
colours = st.none() | st.sampled_from(COLOURS)
squares = st.tuples(st.integers(0, 3), st.integers(0, 3))


def plan_row(*signs):
    return st.tuples(*(st.sampled_from(signs[index % 2]) for index in range(7))).map("".join)


features = st.builds(
    Feature,
    st.sampled_from([kind for choice in KINDS["anyOf"] for kind in choice["enum"]]),
    squares,
    colours,
    st.none() | squares,
    st.none() | st.sampled_from(DIRECTIONS),
    st.none() | st.builds(Condition, st.none() | st.integers(1, 3600), colours, st.booleans()),
)
tiles = st.builds(
    Tile,
    id=names,
    start=st.booleans(),
    colour=colours,
    level=st.integers(1, 17),
    plan=st.tuples(*[plan_row(".#", " |"), plan_row(" -", " +")] * 3, plan_row(".#", " |")),
    features=st.lists(features, max_size=5).map(tuple),
)
tile_sets = st.builds(
    TileSet,
    st.just(1),
    names,
    st.sampled_from(data.TILE_SETS),
    st.lists(tiles, max_size=4).map(tuple),
)


@quickly
@given(tile_sets)
def test_export_then_import_gives_the_same_set_in_a_file_that_fits_the_schema(tile_set):
    text = write_tile_set(tile_set)
    assert read_tile_set(text.encode()) == tile_set
    SCHEMA.validate(json.loads(text))


@quickly
@given(tile_sets)
def test_whatever_is_well_formed_can_be_checked_and_drawn(tile_set):
    assert all(str(problem) for problem in TILE_SETS.problems(tile_set))
    assert len(TILE_SETS.picture(tile_set)["tiles"]) == len(tile_set.tiles)


def test_the_largest_set_exports_to_a_file_that_can_be_imported():
    feature = Feature("crystal_ball", (0, 0), "purple", (1, 1), "north", Condition(3600, "green"))
    plan = data.tile_set("mall").tiles[0].plan
    tile = Tile(id="漢" * 40, plan=plan, features=(feature,) * 48)
    largest = TileSet(1, "Largest", "mall", (tile,) * MAX_TILES)
    assert read_tile_set(write_tile_set(largest).encode()) == largest


def test_the_file_shows_a_plan_row_by_row_and_a_feature_on_one_line():
    tile = data.tile_set("mall").tiles[0]
    assert f'        "{tile.plan[0]}",\n        "{tile.plan[1]}",\n' in MALL
    assert '\n        { "kind": "in", "at": [1, 3] },\n' in MALL


def test_the_schema_in_the_docs_is_the_one_that_the_site_serves():
    served = json.loads(json.dumps(tile_set_schema()))
    jsonschema.Draft202012Validator.check_schema(served)
    assert json.loads((DOCS / "tile-set.schema.json").read_text()) == served


def test_the_example_in_the_docs_can_be_played():
    example = (DOCS / "tile-sets.md").read_text().split("```json\n")[1].split("```")[0]
    assert check_tile_set(read_tile_set(example.encode())) == []


SAVED_AS = {
    "Windows with a mark": MALL.replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": MALL.encode("utf-16"),
    "minified and sorted": json.dumps(json.loads(MALL), sort_keys=True, separators=",:").encode(),
    "from a chat": f"```json\n{MALL}```".replace(" ", "\xa0").encode(),
    "with floats": json.dumps(json.loads(MALL, parse_int=float)).encode(),
    "naming its schema": MALL.replace("{", '{"$schema": "tile-set.schema.json",', 1).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_other_ways_to_save_it_give_the_same_set(way):
    assert read_tile_set(SAVED_AS[way]) == data.tile_set("mall")


def changed(old, new):
    assert old in MALL
    return MALL.replace(old, new, 1)


REFUSALS = [
    (changed('"mall",', '"mall"'), "Line 5: This is not valid JSON at column 3"),
    (changed('"format": 1', '"format": 2'), "format 2, and this site reads only format 1"),
    (changed('"mall"', '"bazaar"'), "ruleset: 'bazaar' is not one of classic, mall, tabletop"),
    (changed('"out"', '"door"'), r"Tile “\S+”, tiles\[0\].features\[\d\].kind: 'door' is not one"),
    (changed('"colour"', '"color"'), "Tile “.*unknown field `color`"),
    (changed("[1, 3]", "[1, 4]"), r"at\[1\]: Expected `int` <= 3"),
    (changed('"       "', '"      "'), r"plan\[\d\]: A plan is 7 rows of 7 characters"),
    (changed('"start": true', '"start": true, "start": false'), "has “start” twice"),
    (changed(data.tile_set("mall").title, "\\u0000"), "need some visible text"),
    (changed(data.tile_set("mall").title, "\\ud83d"), "need some visible text"),
    (changed('"format": 1', '"format": ' + "9" * 5000), "far too long"),
    ("11111\n10021\n", "Line 2: This is not valid JSON"),
    ("[]", "This is not a tile set"),
    ("[" * 100_000, "nested more than 8 levels"),
    (json.dumps({"format": 1, "tiles": [{}] * 65}), "has 65 tiles, and the limit is 64"),
    (MALL + " " * MAX_FILE_BYTES, "over the limit of 1,000,000 bytes"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_a_malformed_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(RefusedError, match=message):
        read_tile_set(text.encode())


@settings(quickly, max_examples=200)
@given(st.binary())
def test_arbitrary_bytes_are_refused(content):
    with pytest.raises(RefusedError):
        read_tile_set(content)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@settings(quickly, max_examples=200)
@given(st.lists(st.integers(0, 20), min_size=1, max_size=6), json_values)
def test_any_value_in_any_place_is_refused_or_fits_the_schema(path, value):
    document = json.loads(MALL)
    del document["tiles"][3:]
    inner = document
    for choice in path:
        if isinstance(inner, dict | list) and inner:
            holder, keys = inner, list(inner) if isinstance(inner, dict) else range(len(inner))
            key = keys[-1 - choice % len(keys)]
            inner = holder[key]
    holder[key] = value
    with suppress(RefusedError):
        read_tile_set(json.dumps(document).encode())
        SCHEMA.validate(document)
