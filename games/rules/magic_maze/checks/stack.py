"""Checks that the tiles, taken together, make a mall that can be won at every level."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.rules.commands import COLOURS, Colour
from games.rules.magic_maze.deal import begin, deal, tiles_in_play
from games.rules.magic_maze.draw import Dealer
from games.rules.magic_maze.levels import one_hero_to_a_tile
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.tiles import FeatureKind, Tile, TileSet
from games.rules.problems import Phrase, Problem, phrase
from games.rules.words import gettext_noop as _


def check_stack(tile_set: TileSet, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    tiles = tile_set.tiles
    for name, count in Counter(tile.id for tile in tiles).items():
        if count > 1:
            text = _("%(count)s tiles have this name. Give each its own.")
            yield Problem(name, None, phrase(text, count=count))
    starts = [tile for tile in tiles if tile.start]
    if not starts:
        text = _("There is no start tile. Mark one tile as the start.")
        yield Problem(None, None, phrase(text))
    for tile in starts[1:]:
        text = _("There is only one start tile. Unmark this one.")
        yield Problem(tile.id, None, phrase(text))
    yield from _supplies(tile_set, levels)
    if levels[0].door_colour == "tile":
        yield from _markers(tiles)
    for rules in levels:
        yield from _twists(tiles_in_play(tile_set, rules), rules)


def check_growth(tile_set: TileSet, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    """Deals the set, so it must have passed every other check."""
    for rules in levels:
        if not Dealer(begin(deal(rules, tile_set, rules.min_players, seed=0))).is_hopeful:
            if rules.level:
                text = _(
                    "At level %(level)s the doors run out before every item and exit is laid. "
                    "Add out doors."
                )
            else:
                text = _("The doors run out before every item and exit is laid. Add out doors.")
            yield Problem(None, None, phrase(text, level=rules.level))
            return


def _supplies(tile_set: TileSet, levels: Sequence[Ruleset]) -> Iterator[Problem]:
    """Each lack is told once, at the first level that has it."""
    told = set()
    for rules in levels:
        features = [each for tile in tiles_in_play(tile_set, rules) for each in tile.features]
        held = {(f.kind, colour) for f in features for colour in (f.colour, None)}
        if rules.level:
            text = _("There is no %(thing)s. Add one to a tile of level %(level)s or lower.")
        else:
            text = _("There is no %(thing)s. Add one to a tile.")
        for need, name in _needs(rules):
            if need not in held and need not in told:
                told.add(need)
                yield Problem(None, None, phrase(text, thing=name, level=rules.level))


def _needs(rules: Ruleset) -> Iterator[tuple[tuple[FeatureKind, Colour | None], Phrase]]:
    """The kind and colour of each thing that a win needs, and its name."""
    for colour in COLOURS:
        yield ("item", colour), phrase(_("%(colour)s item"), colour=Phrase(colour))
    if rules.shared_exit:
        yield ("exit", None), phrase(_("exit"))
    else:
        for colour in COLOURS:
            yield ("exit", colour), phrase(_("%(colour)s exit"), colour=Phrase(colour))


def _markers(tiles: Sequence[Tile]) -> Iterator[Problem]:
    colours = {tile.colour for tile in tiles if not tile.start}
    for tile in tiles:
        for door in tile.all_of("out"):
            if door.colour and door.colour not in colours:
                text = _("No tile is %(colour)s. Recolour this marker, or add such a tile.")
                yield Problem(tile.id, door.at, phrase(text, colour=Phrase(door.colour)))
        markers = {d.colour for other in tiles if other is not tile for d in other.all_of("out")}
        if tile.colour and not tile.start and tile.colour not in markers:
            text = _("No other tile has a marker that is %(colour)s. Add one, to draw this.")
            yield Problem(tile.id, None, phrase(text, colour=Phrase(tile.colour)))


def _twists(tiles: Sequence[Tile], rules: Ruleset) -> Iterator[Problem]:
    for tile in tiles:
        if tile.start and rules.malls > 1:
            vortexes = {vortex.colour for vortex in tile.all_of("vortex")}
            for colour in (each for each in COLOURS if each not in vortexes):
                text = _(
                    "Level %(level)s joins its malls by the start tile's vortexes. "
                    "Add one that is %(colour)s."
                )
                fault = phrase(text, level=rules.level, colour=Phrase(colour))
                yield Problem(tile.id, None, fault)
        if not tile.start and one_hero_to_a_tile in rules.restrictions:
            for item in tile.all_of("item")[1:]:
                text = _(
                    "Level %(level)s allows one hero on a tile, so two items on one "
                    "cannot be taken together. Move this one to another tile."
                )
                yield Problem(tile.id, item.at, phrase(text, level=rules.level))
