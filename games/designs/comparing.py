"""Two drawings side by side, with the spots where they differ marked."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, Final, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.designs.formats.layouts import TitledLayout
from games.designs.merging import Parts, Spot, tiles_by_name
from games.rules.magic_maze.tiles import TileSet
from games.rules.maze.checks import MAX_SIDE

MAX_SIDE_SHOWN_WHOLE: Final = 30
MARGIN: Final = 6
TILE_OVERHANG: Final = 0.75  # in squares, around a drawn tile


class Side(NamedTuple):
    drawing: Any  # None where a tile is not there
    view_box: str = ""  # of an SVG over its picture, in squares
    marks: str = ""  # an SVG path


class Panel(NamedTuple):
    name: str
    sides: tuple[Side, Side]


def changed_settings(one: Parts, other: Parts, spots: Iterable[Spot]) -> list[tuple[Any, ...]]:
    """The label and both values of each that is no part of the picture."""
    labels = {
        "title": _("Title"),
        "ruleset": _("Ruleset"),
        "step_limit": _("Step limit"),
        "fixed_start": _("Starting square"),
        "width": _("Width"),
        "height": _("Height"),
        "start": _("Start tile"),
        "colour": _("Tile colour"),
        "level": _("From level"),
    }
    words = {True: _("yes"), False: _("no"), None: "–"}

    def value(parts: Any, spot: Spot) -> Any:
        for key in spot:
            parts = parts[key]
        return words[parts] if parts is None or isinstance(parts, bool) else parts

    def label(spot: Spot) -> str:
        return f"{spot[1][0]} · {labels[spot[-1]]}" if len(spot) > 1 else labels[spot[0]]

    return [(label(p), value(one, p), value(other, p)) for p in spots if p[-1] in labels]


def layout_panels(one: TitledLayout, other: TitledLayout, spots: Iterable[Spot]) -> list[Panel]:
    spots = list(spots)
    squares = {spot[1] for spot in spots if spot[0] == "squares"}
    if ("goals",) in spots:
        squares |= {*one.layout.goals, *other.layout.goals}

    if not squares:
        return []
    # In a large layout, a few squares would be too small to see.
    size, other_size = ((len(each.grid[0]), len(each.grid)) for each in (one, other))
    margin = MARGIN if size == other_size and max(size) > MAX_SIDE_SHOWN_WHOLE else MAX_SIDE
    left, top = (max(0, min(axis) - margin) for axis in zip(*squares, strict=True))
    right, bottom = (max(axis) + margin + 1 for axis in zip(*squares, strict=True))

    def side(drawing: TitledLayout) -> Side:
        grid = tuple(row[left:right] for row in drawing.grid[top:bottom])
        width, height = len(grid[0]), len(grid)
        span = max(width, height)
        shown = (at for at in sorted(squares) if at[0] < left + width and at[1] < top + height)
        box = f"{left + (width - span) / 2} {top + (height - span) / 2} {span} {span}"
        start = drawing.start and (drawing.start[0] - left, drawing.start[1] - top)
        marks = "".join(f"M{x} {y}h1v1h-1z" for x, y in shown)
        return Side(replace(drawing, grid=grid, start=start), box, marks)

    return [Panel(f"[{left}, {top}]…" if left or top else "", (side(one), side(other)))]


def tile_panels(one: TileSet, other: TileSet, spots: Iterable[Spot]) -> list[Panel]:
    box = f"{-TILE_OVERHANG} {-TILE_OVERHANG} {4 + 2 * TILE_OVERHANG} {4 + 2 * TILE_OVERHANG}"

    def side(tile_set: TileSet, name: tuple[str, int], marks: str) -> Side:
        tile = tiles_by_name(tile_set).get(name)
        return Side(tile and replace(tile_set, tiles=(tile,)), box, marks)

    panels = []
    for name, within in groupby((p for p in spots if p[0] == "tiles"), lambda spot: spot[1]):
        spots = {spot[3] for spot in within if len(spot) > 2 and spot[2] != "settings"}
        marks = "".join(_mark_in_plan(x, y) for x, y in sorted(spots) if not (x % 2 and y % 2))
        panels.append(Panel(name[0], (side(one, name, marks), side(other, name, marks))))
    return panels


def _mark_in_plan(x: int, y: int) -> str:
    """A box around a square, or a narrow one around an edge."""
    width, height = (0.3 if each % 2 else 1 for each in (x, y))
    return f"M{(x + 1 - width) / 2} {(y + 1 - height) / 2}h{width}v{height}h-{width}z"
