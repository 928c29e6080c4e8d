"""Checks that each thing on a tile is complete and stands where it can."""

from collections.abc import Iterator, Sequence
from typing import Final

from games.rules.grid import Point, step
from games.rules.magic_maze.checks.problem import Problem, noun
from games.rules.magic_maze.geometry import CENTRE_SQUARES, DOOR_SIDES, DOOR_SQUARES
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.tiles import DOOR_WAYS, EDGE_KINDS, Feature, Tile

_DOOR_PLACES: Final = ", ".join(f"{side} {list(at)}" for side, at in DOOR_SQUARES.items())


def check_features(tile: Tile, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    known = frozenset().union(*(rules.features for rules in levels))
    for feature in tile.features:
        if feature.kind in known:
            faults = [*_placing(tile, feature), *_details(feature, levels)]
        else:
            faults = [f"The {levels[0].name} ruleset has no {noun(feature)}. Remove it."]
        yield from (Problem(tile.id, feature.at, fault) for fault in faults)
    yield from _overlaps(tile)
    yield from _start_tile(tile) if tile.start else _stack_tile(tile, levels[0])


def _placing(tile: Tile, feature: Feature) -> Iterator[str]:
    name = noun(feature)
    if not tile.is_floor(feature.at):
        yield f"This {name} is on a solid square. Paint floor here, or move it."
    elif feature.kind in DOOR_WAYS and feature.at not in DOOR_SIDES:
        yield f"A door cannot be here. Move it to a door's place: {_DOOR_PLACES}."
    elif feature.kind == "escalator":
        if feature.to is None or feature.to == feature.at:
            yield "This escalator has one end. Give it a second, on another square."
        elif not tile.is_floor(feature.to):
            yield f"This escalator ends on a solid square. Paint floor at {list(feature.to)}."
    elif feature.kind in EDGE_KINDS:
        yield from _edge(tile, feature)


def _edge(tile: Tile, feature: Feature) -> Iterator[str]:
    if feature.side is None:
        yield f"This {noun(feature)} is on no edge. Choose a side of the square."
    elif feature.kind != "timer_wall":
        if not tile.joins(feature.at, feature.side):
            yield (
                f"This {noun(feature)} leads nowhere. "
                "Put it between two floor squares of the tile that have no wall between them."
            )
    elif DOOR_SIDES.get(feature.at) == feature.side and any(
        door.at == feature.at and door.kind in DOOR_WAYS for door in tile.features
    ):
        yield "This timer wall stands in a doorway. Move it to another edge."


def _details(feature: Feature, levels: Sequence[Ruleset]) -> Iterator[str]:
    kind, name, opens = feature.kind, noun(feature), feature.opens
    needs_colour = (
        kind in ("item", "vortex", "timer_wall")
        or (kind == "exit" and not all(rules.shared_exit for rules in levels))
        or (kind == "out" and levels[0].door_colour != "none")
    )
    if needs_colour and feature.colour is None:
        yield f"This {name} has no colour. Give it one."
    if kind == "gate":
        conditions = sum(map(bool, (opens.seconds, opens.item, opens.alarm))) if opens else 0
        if conditions == 0:
            yield "This gate can never open. Let it wait for some seconds, an item or the alarm."
        elif conditions > 1:
            yield "This gate has several conditions. Keep one."
    strays = {
        "to": feature.to and kind != "escalator",
        "side": feature.side and kind not in EDGE_KINDS,
        "opens": opens and kind != "gate",
    }
    for field in filter(strays.get, strays):
        yield f'This {name} has no use for "{field}". Remove that field.'


def _overlaps(tile: Tile) -> Iterator[Problem]:
    used: dict[frozenset[Point], Feature] = {}  # by square, or by the two squares beside an edge
    for feature in tile.features:
        if feature.kind not in EDGE_KINDS:
            ends = {feature.at, feature.to or feature.at}
            places = [("square", end, frozenset([end])) for end in sorted(ends)]
        elif feature.side:
            places = [("edge", feature.at, frozenset([feature.at, step(feature.at, feature.side)]))]
        else:
            continue
        for word, at, place in places:
            if other := used.get(place):
                message = f"The {noun(other)} and the {noun(feature)} share one {word}. Move one."
                yield Problem(tile.id, at, message)
            used[place] = feature


def _start_tile(tile: Tile) -> Iterator[Problem]:
    for door in tile.all_of("in"):
        yield Problem(tile.id, door.at, "The start tile has no in door. Make this an out door.")
    for at in CENTRE_SQUARES:
        if not tile.is_floor(at):
            yield Problem(tile.id, at, "A hero starts on this square. Paint floor here.")
    for feature in tile.features:
        works_on_arrival = feature.kind in ("item", "exit", "time", "camera", "crystal_ball")
        if works_on_arrival and feature.at in CENTRE_SQUARES:
            message = f"A hero starts on this square. Move the {noun(feature)} off the centre."
            yield Problem(tile.id, feature.at, message)


def _stack_tile(tile: Tile, rules: Ruleset) -> Iterator[Problem]:
    doors = tile.all_of("in")
    if not doors:
        yield Problem(tile.id, None, f"This tile has no in door. Add one at {_DOOR_PLACES}.")
    for door in doors[1:]:
        yield Problem(tile.id, door.at, "A tile has only one in door. Make this an out door.")
    if rules.door_colour == "tile" and tile.colour is None:
        yield Problem(tile.id, None, "No marker can draw a tile with no colour. Give it one.")
