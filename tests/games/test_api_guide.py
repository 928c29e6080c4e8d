"""docs/api.md names every field, change and message that a program can meet."""

import re
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from games import data, kinds
from games.kind_types import Order
from games.rules.engine import Ended, Status
from lobbies import protocol

GUIDE = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
SECTIONS = dict(re.findall(r"^#{2,3} (.+)\n((?:(?!#{2,3} ).*\n)*)", GUIDE, re.MULTILINE))
DEALT = kinds.where(lambda kind: kind.deal)


def words(text):
    """Whatever stands in backticks, and in the JSON there."""
    return {word for code in re.findall(r"`([^`]+)`", text) for word in re.findall(r"\w+", code)}


def rows(text):
    """Of tables: the words of each row's first cell, and those of the whole row."""
    lines = [line for line in text.splitlines() if line.startswith("| ")]
    return [(words(line.split(" | ")[0]), words(line)) for line in lines]


def parts(node):
    """A type and all the types within it."""
    yield node
    inner = [field.type for field in getattr(node, "fields", ())]
    inner += [*getattr(node, "types", ()), *getattr(node, "item_types", ())]
    for each in (*inner, *filter(None, [getattr(node, "item_type", None)])):
        yield from parts(each)


def undocumented_types(union, text):
    """A tagged struct needs a row with its fields, any other a table, and a value a mention."""
    for node in parts(inspect.type_info(union)):
        places = [words(text)]
        if isinstance(node, inspect.StructType):
            needed = {field.encode_name for field in node.fields} - {"seen"}
            places = [words(block) for block in text.split("\n\n")]
            if node.tag:
                places = [row for first, row in rows(text) if node.tag in first] or [None]
        elif isinstance(node, inspect.EnumType):
            needed = {each.value for each in node.cls}
        else:
            needed = set(getattr(node, "values", ()))
        if not any(place is not None and needed <= place for place in places):
            yield getattr(node, "tag", None), needed


def undocumented_fields(state, text):
    """A field needs a row of its own. That of a list of objects also names their fields."""
    for name, value in state.items():
        found = [row for first, row in rows(text) if name in first]
        if not found:
            yield name
        elif name == "rules":
            yield from undocumented_fields(value, text.partition("#### The ruleset")[2])
        elif name in ("runners", "legal"):
            yield from {field for each in value for field in each} - found[0]


def first_view(kind):
    level = (kind.levels or [None])[-1]
    design = kind.design and (
        data.standard_layout()
        if kind.design.column == "layout"
        else data.tile_set(kind.design.built_in)
    )
    order = Order(1, kind.seats_at(level)[0], frozenset(), design, kind.ruleset(level), 180_000)
    engine = kind.rules().engine
    state = msgspec.structs.replace(engine.begin(kind.deal(order)), status=Status.PLAYING)
    return msgspec.to_builtins(engine.view(state, 0, 0))


def section_of(kind):
    own = "Magic Maze" if kind.rules().rulesets else "Maze, Sprint and race"
    return SECTIONS["Every game"] + SECTIONS[own]


@pytest.mark.parametrize("kind", DEALT.values(), ids=DEALT)
def test_every_field_of_a_state_and_every_change_is_documented(kind):
    assert not list(undocumented_fields(first_view(kind), section_of(kind)))
    assert not list(undocumented_types(kind.rules().engine.change_type, section_of(kind)))


@pytest.mark.parametrize(
    ("union", "section"),
    [(protocol.CommandMessage, "From the client"), (protocol.ServerMessage, "From the server")],
    ids=["client", "server"],
)
def test_every_message_is_documented(union, section):
    # The heartbeat is one type for both ways, so its fields are spread over two sections.
    found = dict(undocumented_types(union, SECTIONS[section]))
    assert found.keys() <= {"heartbeat"}, found


def test_a_field_that_the_guide_lacks_is_noticed():
    class EndedAgain(Ended, frozen=True, tag="ended"):
        seat: int

    view, text = first_view(kinds.MALL), section_of(kinds.MALL)
    view["rules"]["gravity"] = view["weather"] = view["legal"][0]["speed"] = 1
    assert set(undocumented_fields(view, text)) == {"gravity", "weather", "speed"}
    assert [tag for tag, _fields in undocumented_types(EndedAgain, text)] == ["ended"]
