"""A tile set's file: JSON, laid out so that each tile's plan can be seen in it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, Final

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.designs.formats.text import RefusedError, decode, excerpt, tidy_name
from games.rules.magic_maze.tiles import FORMAT_VERSION, MAX_TILES, TileSet

MAX_DEPTH: Final = 8  # a valid file has six levels

_STRING: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_CODE_FENCE: Final = re.compile(r"^```\w* *$", re.MULTILINE)
_FAULT: Final = re.compile(r"(.*?)(?: - at `\$(.*)`)?", re.DOTALL)


def tile_set_schema() -> dict[str, Any]:
    """The JSON Schema, made from the very types that files are read into."""
    schema = msgspec.json.schema(TileSet)
    schema["$defs"]["TileSet"]["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def write_tile_set(tile_set: TileSet) -> str:
    return _lay_out(msgspec.to_builtins(tile_set), depth=0) + "\n"


def _lay_out(value: Any, depth: int) -> str:
    """One line for each field of a tile, each row of its plan, and each of its features."""
    if isinstance(value, dict):
        entries = [f'"{key}": {_lay_out(each, depth + 1)}' for key, each in value.items()]
        brackets = "{}"
    elif isinstance(value, list | tuple):
        entries, brackets = [_lay_out(each, depth + 1) for each in value], "[]"
    else:
        return json.dumps(value, ensure_ascii=False)
    if depth > 3 or not entries:
        padding = " " if isinstance(value, dict) and entries else ""
        return brackets[0] + padding + ", ".join(entries) + padding + brackets[1]
    indent = "  " * depth
    lines = ",\n".join(f"{indent}  {entry}" for entry in entries)
    return f"{brackets[0]}\n{lines}\n{indent}{brackets[1]}"


def read_tile_set(content: bytes) -> TileSet:
    """Does not check that the tile set can be played."""
    document = _parse(_CODE_FENCE.sub("", decode(content)).replace("\xa0", " "))
    if not isinstance(document, dict) or "format" not in document:
        raise RefusedError(_("This is not a tile set. Choose a file that Export has made."))
    if document["format"] != FORMAT_VERSION:
        cause = _("The file is in format {theirs}, and this site reads only format {ours}.")
        theirs = excerpt(json.dumps(document["format"]))
        raise RefusedError(cause.format(theirs=theirs, ours=FORMAT_VERSION))
    tiles = document.get("tiles")
    if isinstance(tiles, list) and len(tiles) > MAX_TILES:
        cause = _("This set has {count} tiles, and the limit is {limit}.")
        raise RefusedError(cause.format(count=len(tiles), limit=MAX_TILES))
    document.pop("$schema", None)
    try:
        tile_set = msgspec.convert(document, TileSet)
    except msgspec.ValidationError as error:
        raise RefusedError(_explain(str(error), document)) from error
    except UnicodeError as error:
        raise RefusedError(_("A text holds half of a character, such as \\ud83d.")) from error
    tiles = tuple(replace(tile, id=_name(tile.id)) for tile in tile_set.tiles)
    return replace(tile_set, title=_name(tile_set.title), tiles=tiles)


def _name(text: str) -> str:
    # Composing accents makes a few rare letters longer.
    if name := tidy_name(text)[: len(text)].strip():
        return name
    raise RefusedError(_("The title and each tile’s id need some visible text."))


def _parse(text: str) -> Any:
    brackets = re.findall(r"[\[\]{}]", _STRING.sub("", text))
    if any(depth > MAX_DEPTH for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        cause = _("The file is nested more than {limit} levels deep, so it is not a tile set.")
        raise RefusedError(cause.format(limit=MAX_DEPTH))
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = _(
            "This is not valid JSON at column {column}: {fault}. Look for a missing or extra "
            "comma, a curly quote or a comment."
        )
        message = cause.format(column=error.colno, fault=error.msg.removesuffix(" at"))
        raise RefusedError(message, error.lineno) from error
    except ValueError as error:
        raise RefusedError(_("A number in the file is far too long.")) from error


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise RefusedError(_("An object has “{key}” twice. Keep one.").format(key=excerpt(key)))
    return fields


def _number(text: str) -> int | float:
    """JSON Schema counts 1.0 as a whole number."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _explain(error: str, document: dict[str, Any]) -> str:
    """Words msgspec's message for a person, with the tile's name in place of its index."""
    parts = _FAULT.fullmatch(error)
    fault, path = (parts[1], parts[2] or "") if parts else (error, "")
    if ".plan" in path:
        fault = _(
            "A plan is 7 rows of 7 characters. Rows of squares, such as “. .|. #”, "
            "alternate with rows of walls, such as “- -    ”"
        )
    elif fault.startswith("Invalid enum value"):
        choices = ", ".join(dict.fromkeys(_choices(path.rpartition(".")[2])))
        value = excerpt(fault.removeprefix("Invalid enum value "))
        fault = _("{value} is not one of {choices}").format(value=value, choices=choices)
    fault = tidy_name(fault)[:300]
    if not (found := re.match(r"\.tiles\[(\d+)\]", path)):
        return f"{path[1:]}: {fault}." if path else f"{fault}."
    tile = document["tiles"][int(found[1])]
    name = tile.get("id") if isinstance(tile, dict) else None
    place = _("Tile “{name}”").format(name=excerpt(name)) if isinstance(name, str) else _("A tile")
    return f"{place}, {path[1:]}: {fault}."


def _choices(field: str) -> Iterator[str]:
    for definition in tile_set_schema()["$defs"].values():
        described = definition["properties"].get(field, {})
        for option in described.get("anyOf", [described]):
            yield from option.get("enum", ())
