"""What is particular to drafts of tile sets."""

from collections.abc import Sequence
from typing import Any, Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from games import data, kinds
from games.designs import comparing, merging
from games.designs.comparing import Panel
from games.designs.formats.text import RefusedError
from games.designs.formats.tile_sets import read_tile_set, write_tile_set
from games.designs.merging import Parts, Spot
from games.designs.workshop import Workshop
from games.matches import dealing
from games.models import Match, Player, TileSet, TileSetVersion
from games.rules.commands import ACTIONS, COLOURS
from games.rules.magic_maze import tiles
from games.rules.magic_maze.board import lay
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.checks import check_tile_set
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.geometry import DOOR_SQUARES
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.problems import Problem, phrase

OPEN_FLOOR: Final[tiles.Plan] = (". . . .", " " * 7) * 3 + (". . . .",)


def rules_at(ruleset: str, level: int | None) -> Ruleset:
    """A ruleset with no levels takes any `level`. With none given, it is the first."""
    levels = levels_of(ruleset)
    for rules in levels:
        if rules.level is None or level in (None, rules.level):
            return rules
    raise RefusedError(_("The levels are 1 to {last}.").format(last=len(levels)))


def describe_ruleset(name: str) -> dict[str, Any]:
    """What the editor offers and the renderer draws, at all of a ruleset's levels together."""
    levels = levels_of(name)
    return {
        "features": sorted(set().union(*(rules.features for rules in levels))),
        "levels": [rules.level for rules in levels if rules.level],
        "players": [levels[0].min_players, levels[0].max_players],
        "shops": levels[0].shops,
        "shared_exit": all(rules.shared_exit for rules in levels),
        "door_colour": levels[0].door_colour,
    }


class TileSetWorkshop(Workshop[TileSet, tiles.TileSet]):
    model = TileSet
    built_in_slugs = data.TILE_SETS
    extension = "json"
    column = "tile_set"

    def read_file(self, content: bytes) -> tiles.TileSet:
        return read_tile_set(content)

    def write_file(self, drawing: tiles.TileSet) -> str:
        return write_tile_set(drawing)

    def read_draft(self, content: str) -> tiles.TileSet:
        return read_tile_set(content.encode(errors="replace"))

    def problems(self, drawing: tiles.TileSet, slug: str = "") -> list[Problem]:
        if slug in self.built_in_slugs and slug != drawing.ruleset:
            text = gettext_noop(
                "The set “%(slug)s” is the default for the %(slug)s ruleset, and must stay in it. "
                "Change the ruleset back, or use a copy."
            )
            return [Problem(None, None, phrase(text, slug=slug))]
        return check_tile_set(drawing)

    def picture(self, drawing: tiles.TileSet) -> dict[str, Any]:
        laid = [lay(tile, (0, 0)) for tile in drawing.tiles]
        return {"tiles": laid, "rules": describe_ruleset(drawing.ruleset)}

    def blanks(self) -> dict[str, str]:
        label = _("Only a start tile, for {ruleset}")
        return {name: label.format(ruleset=kinds.named(name).label) for name in data.TILE_SETS}

    def begin(self, blank: str) -> tiles.TileSet:
        rules = levels_of(blank)[0]
        doors = tuple(
            tiles.Feature("out", at, None if rules.door_colour == "none" else colour)
            for at, colour in zip(DOOR_SQUARES.values(), COLOURS, strict=True)
        )
        start = tiles.Tile(id="start", start=True, plan=OPEN_FLOOR, features=doors)
        return tiles.TileSet(tiles.FORMAT_VERSION, blank, rules.name, (start,))

    def start_solo(self, drawing: tiles.TileSet, player: Player, level: int | None) -> Match:
        self.require_playable(drawing)
        rules = rules_at(drawing.ruleset, level)
        setup = deal(rules, drawing, rules.min_players, dealing.new_seed())
        # One seat holds what was dealt to all, even where the ruleset wants more players.
        hand = tuple(action for action in ACTIONS if any(action in each for each in setup.hands))
        solo = replace(setup, hands=(hand,))
        return dealing.create(rules.name, solo, [player], level=rules.level)

    def drawing_of(self, design: TileSet, version: TileSetVersion) -> tiles.TileSet:
        return version.value

    def parts(self, drawing: tiles.TileSet) -> Parts:
        return merging.tile_set_parts(drawing)

    def panels(
        self, one: tiles.TileSet, other: tiles.TileSet, spots: Sequence[Spot]
    ) -> list[Panel]:
        return comparing.tile_panels(one, other, spots)

    def _set_apart(
        self, ours: tiles.TileSet, base: tiles.TileSet, theirs: tiles.TileSet
    ) -> tiles.TileSet:
        return merging.with_new_tiles_apart(ours, base, theirs)

    def _assemble(
        self, parts: Parts, base: tiles.TileSet, ours: tiles.TileSet, theirs: tiles.TileSet
    ) -> tiles.TileSet:
        return merging.in_merged_order(merging.tile_set_from(parts), base, ours, theirs)

    def _version_like(self, design: TileSet, drawing: tiles.TileSet) -> TileSetVersion | None:
        return design.version_like(drawing)

    def _publish(self, design: TileSet, drawing: tiles.TileSet) -> None:
        if design.current is None or design.current.value != drawing:
            design.publish(drawing)

    def _describe(self, design: TileSet, drawing: tiles.TileSet) -> None:
        design.title, design.ruleset = drawing.title, drawing.ruleset


TILE_SETS: Final = TileSetWorkshop()
