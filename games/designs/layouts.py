"""What is particular to drafts of Maze layouts."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from msgspec.structs import astuple, replace

from games import data, kinds
from games.designs import comparing, merging
from games.designs.comparing import Panel
from games.designs.formats.layouts import TitledLayout, interpret_layout, read_layout, write_layout
from games.designs.formats.text import Reading, RefusedError, tidy_name
from games.designs.merging import Parts, Spot
from games.designs.workshop import Workshop
from games.matches import dealing
from games.models import LayoutVersion, Match, MazeLayout, Player
from games.rules.maze.checks import check_layout, survey_starts
from games.rules.maze.generate import STANDARD_SIDE, generate
from games.rules.maze.layout import GOAL, MIN_START_DISTANCE, PATH, WALL
from games.rules.maze.state import deal_solo
from games.rules.problems import Problem, phrase

GENERATOR_TRIES: Final = 10


class LayoutWorkshop(Workshop[MazeLayout, TitledLayout]):
    model = MazeLayout
    built_in_slugs = (data.STANDARD_LAYOUT,)
    extension = "txt"
    column = "layout"

    def read_file(self, content: bytes) -> TitledLayout:
        return read_layout(content)

    def interpret(self, content: bytes) -> Reading[TitledLayout]:
        return interpret_layout(content)

    def write_file(self, drawing: TitledLayout) -> str:
        return write_layout(drawing.layout)

    def read_draft(self, content: str) -> TitledLayout:
        try:
            drawing = msgspec.json.decode(content, type=TitledLayout)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise RefusedError(_("This is not a layout: {fault}.").format(fault=error)) from error
        return replace(drawing, title=tidy_name(drawing.title)[: len(drawing.title)])

    def problems(self, drawing: TitledLayout, slug: str = "") -> list[Problem]:
        if drawing.start and slug in self.built_in_slugs:
            text = gettext_noop(
                "The standard Maze always starts at random. Remove the start, or use a copy."
            )
            return [Problem(None, drawing.start, phrase(text))]
        return check_layout(drawing.layout)

    def picture(self, drawing: TitledLayout) -> dict[str, Any]:
        return {"grid": drawing.grid, "starts": survey_starts(drawing.layout)}

    def thumbnail(self, drawing: TitledLayout) -> dict[str, Any]:
        return {"grid": drawing.grid, "start": drawing.start}

    def blanks(self) -> dict[str, str]:
        return {"generated": _("A new random maze"), "empty": _("An empty room")}

    def begin(self, blank: str) -> TitledLayout:
        wall, floor = WALL * STANDARD_SIDE, PATH * (STANDARD_SIDE - 2)
        rows = [f"{WALL}{floor}{WALL}"] * (STANDARD_SIDE - 3)
        room = TitledLayout("", (wall, *rows, f"{WALL}{floor[1:]}{GOAL}{WALL}", wall))
        return room if blank == "empty" else self.generate_like(room)

    def generate_like(self, drawing: TitledLayout) -> TitledLayout:
        """A new maze of the same size, with random starts. A very low step limit leaves none."""
        width, height = len(drawing.grid[0]), len(drawing.grid)
        # Inside an outer wall, the smallest grids have no square far enough from the goal.
        trim = int(width + height - 6 <= MIN_START_DISTANCE)
        for _try in range(GENERATOR_TRIES):
            rows = generate(dealing.new_seed(), width + 2 * trim, height + 2 * trim).grid
            grid = tuple(row[trim : trim + width] for row in rows[trim : trim + height])
            drawing = replace(drawing, grid=grid, start=None)
            if not self.problems(drawing) or drawing.step_limit < MIN_START_DISTANCE:
                break
        return drawing

    def start_solo(self, drawing: TitledLayout, player: Player, level: int | None) -> Match:
        self.require_playable(drawing)
        return dealing.create(
            kinds.MAZE.name, deal_solo(drawing.layout, dealing.new_seed()), [player]
        )

    def drawing_of(self, design: MazeLayout, version: LayoutVersion) -> TitledLayout:
        return TitledLayout(design.title, *astuple(version.value))

    def lacks_goal(self, drawing: TitledLayout) -> bool:
        return not drawing.layout.goals

    def parts(self, drawing: TitledLayout) -> Parts:
        return merging.layout_parts(drawing)

    def panels(self, one: TitledLayout, other: TitledLayout, spots: Sequence[Spot]) -> list[Panel]:
        return comparing.layout_panels(one, other, spots)

    def _assemble(
        self, parts: Parts, base: TitledLayout, ours: TitledLayout, theirs: TitledLayout
    ) -> TitledLayout:
        return merging.layout_from(parts)

    def _version_like(self, design: MazeLayout, drawing: TitledLayout) -> LayoutVersion | None:
        return design.version_like(drawing.layout)

    def _publish(self, design: MazeLayout, drawing: TitledLayout) -> None:
        renamed, design.title = design.title != drawing.title, drawing.title
        if design.current is None or design.current.value != drawing.layout:
            design.publish(drawing.layout)
        elif renamed:
            design.save_change("title")


LAYOUTS: Final = LayoutWorkshop()
