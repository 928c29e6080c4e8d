"""Checks that each thing on a tile is complete and stands where it can."""

from collections.abc import Iterator, Sequence
from typing import Final

from games.rules.grid import Point, step
from games.rules.magic_maze.checks.nouns import noun
from games.rules.magic_maze.geometry import CENTRE_SQUARES, DOOR_SIDES, DOOR_SQUARES
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.tiles import DOOR_WAYS, EDGE_KINDS, Feature, Tile
from games.rules.problems import Phrase, Problem, phrase
from games.rules.words import gettext_noop as _

_DOOR_PLACES: Final = phrase(
    _("north %(north)s, east %(east)s, south %(south)s, west %(west)s"),
    **{str(side): str(list(at)) for side, at in DOOR_SQUARES.items()},
)


def check_features(tile: Tile, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    known = frozenset().union(*(rules.features for rules in levels))
    for feature in tile.features:
        if feature.kind in known:
            faults = [*_placing(tile, feature), *_details(feature, levels)]
        else:
            text = _("The %(ruleset)s ruleset has no %(thing)s. Remove it.")
            faults = [phrase(text, ruleset=levels[0].name, thing=noun(feature))]
        yield from (Problem(tile.id, feature.at, fault) for fault in faults)
    yield from _overlaps(tile)
    yield from _start_tile(tile) if tile.start else _stack_tile(tile, levels[0])


def _placing(tile: Tile, feature: Feature) -> Iterator[Phrase]:
    if not tile.is_floor(feature.at):
        text = _("This %(thing)s is on a solid square. Paint floor here, or move it.")
        yield phrase(text, thing=noun(feature))
    elif feature.kind in DOOR_WAYS and feature.at not in DOOR_SIDES:
        text = _("A door cannot be here. Move it to one of these squares: %(places)s.")
        yield phrase(text, places=_DOOR_PLACES)
    elif feature.kind == "escalator":
        if feature.to is None or feature.to == feature.at:
            yield phrase(_("This escalator has one end. Give it a second, on another square."))
        elif not tile.is_floor(feature.to):
            text = _("This escalator ends on a solid square. Paint floor at %(square)s.")
            yield phrase(text, square=str(list(feature.to)))
    elif feature.kind in EDGE_KINDS:
        yield from _edge(tile, feature)


def _edge(tile: Tile, feature: Feature) -> Iterator[Phrase]:
    if feature.side is None:
        text = _("This %(thing)s is on no edge. Choose a side of the square.")
        yield phrase(text, thing=noun(feature))
    elif feature.kind != "timer_wall":
        if not tile.joins(feature.at, feature.side):
            text = _(
                "This %(thing)s leads nowhere. "
                "Put it between two floor squares of the tile that have no wall between them."
            )
            yield phrase(text, thing=noun(feature))
    elif DOOR_SIDES.get(feature.at) == feature.side and any(
        door.at == feature.at and door.kind in DOOR_WAYS for door in tile.features
    ):
        yield phrase(_("This timer wall stands in a doorway. Move it to another edge."))


def _details(feature: Feature, levels: Sequence[Ruleset]) -> Iterator[Phrase]:
    kind, name, opens = feature.kind, noun(feature), feature.opens
    needs_colour = (
        kind in ("item", "vortex", "timer_wall")
        or (kind == "exit" and not all(rules.shared_exit for rules in levels))
        or (kind == "out" and levels[0].door_colour != "none")
    )
    if needs_colour and feature.colour is None:
        yield phrase(_("This %(thing)s has no colour. Give it one."), thing=name)
    if kind == "gate":
        conditions = sum(map(bool, (opens.seconds, opens.item, opens.alarm))) if opens else 0
        if conditions == 0:
            text = _(
                "This gate can never open. Let it wait for some seconds, an item or the alarm."
            )
            yield phrase(text)
        elif conditions > 1:
            yield phrase(_("This gate has several conditions. Keep one."))
    strays = {
        "to": feature.to and kind != "escalator",
        "side": feature.side and kind not in EDGE_KINDS,
        "opens": opens and kind != "gate",
    }
    for field in filter(strays.get, strays):
        text = _("This %(thing)s has no use for “%(field)s”. Remove that field.")
        yield phrase(text, thing=name, field=field)


def _overlaps(tile: Tile) -> Iterator[Problem]:
    used: dict[frozenset[Point], Feature] = {}  # by square, or by the two squares beside an edge
    for feature in tile.features:
        if feature.kind not in EDGE_KINDS:
            ends = {feature.at, feature.to or feature.at}
            text = _("The %(one)s and the %(other)s share one square. Move one.")
            places = [(end, frozenset([end])) for end in sorted(ends)]
        elif feature.side:
            text = _("The %(one)s and the %(other)s share one edge. Move one.")
            places = [(feature.at, frozenset([feature.at, step(feature.at, feature.side)]))]
        else:
            continue
        for at, place in places:
            if other := used.get(place):
                yield Problem(tile.id, at, phrase(text, one=noun(other), other=noun(feature)))
            used[place] = feature


def _start_tile(tile: Tile) -> Iterator[Problem]:
    for door in tile.all_of("in"):
        text = _("The start tile has no in door. Make this an out door.")
        yield Problem(tile.id, door.at, phrase(text))
    for at in CENTRE_SQUARES:
        if not tile.is_floor(at):
            text = _("A hero starts on this square. Paint floor here.")
            yield Problem(tile.id, at, phrase(text))
    for feature in tile.features:
        works_on_arrival = feature.kind in ("item", "exit", "time", "camera", "crystal_ball")
        if works_on_arrival and feature.at in CENTRE_SQUARES:
            text = _("A hero starts on this square. Move the %(thing)s off the centre.")
            yield Problem(tile.id, feature.at, phrase(text, thing=noun(feature)))


def _stack_tile(tile: Tile, rules: Ruleset) -> Iterator[Problem]:
    doors = tile.all_of("in")
    if not doors:
        text = _("This tile has no in door. Add one at %(places)s.")
        yield Problem(tile.id, None, phrase(text, places=_DOOR_PLACES))
    for door in doors[1:]:
        text = _("A tile has only one in door. Make this an out door.")
        yield Problem(tile.id, door.at, phrase(text))
    if rules.door_colour == "tile" and tile.colour is None:
        text = _("No marker can draw a tile with no colour. Give it one.")
        yield Problem(tile.id, None, phrase(text))
