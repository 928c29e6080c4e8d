import re
from argparse import ArgumentParser
from typing import Any

from msgspec.structs import replace

from games.designs.commands import ImportCommand
from games.designs.formats.layouts import TitledLayout, interpret_layout
from games.designs.formats.text import RefusedError, excerpt
from games.designs.layouts import LAYOUTS
from games.rules.maze.checks import MAX_STEP_LIMIT
from games.rules.maze.layout import GOAL, PATH, WALL


class Command(ImportCommand):
    help = "Checks a Maze layout, in a text file, source code or a workbook, and publishes it."
    workshop = LAYOUTS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--goal", metavar="X,Y", help="from 0,0 at the top left")
        parser.add_argument("--wall", metavar="SYMBOL", help="where the file leaves that unclear")
        parser.add_argument(
            "--step-limit", type=int, metavar="N", help="in place of the file's own"
        )

    def drawing_in(self, content: bytes, options: dict[str, Any]) -> TitledLayout:
        reading = interpret_layout(content, options.get("wall") or "")
        drawing, goal, faults = reading.drawing, options.get("goal"), []
        if reading.doubt:
            faults.append(f"{reading.doubt} Or name it with --wall SYMBOL.")
        if goal is None and not drawing.layout.goals:
            faults.append(
                "There is no goal. Give one with --goal X,Y, counted from 0,0 at the top left of "
                f"its {_size(drawing)} squares, or import the file in the admin and place it there."
            )
        if faults:
            raise RefusedError(" ".join(faults))
        if (limit := options.get("step_limit")) is not None:
            if not 1 <= limit <= MAX_STEP_LIMIT:
                raise RefusedError(f"--step-limit must be from 1 to {MAX_STEP_LIMIT}.")
            drawing = replace(drawing, step_limit=limit)
        if reading.key:
            self.stdout.write(reading.key)
        return drawing if goal is None else _with_goal(drawing, goal)


def _size(drawing: TitledLayout) -> str:
    return f"{len(drawing.grid[0])} × {len(drawing.grid)}"


def _with_goal(drawing: TitledLayout, goal: str) -> TitledLayout:
    """In place of any that the file has."""
    if not (found := re.fullmatch(r"[\[( ]*(\d{1,9}) *, *(\d{1,9})[\]) ]*", goal)):
        raise RefusedError(f"--goal is “{excerpt(goal)}”. Write a column and a row, such as 5,3.")
    x, y = map(int, found.groups())
    rows = [row.replace(GOAL, PATH) for row in drawing.grid]
    if y >= len(rows) or x >= len(rows[0]):
        raise RefusedError(f"--goal {x},{y} is outside the {_size(drawing)} grid. Count from 0,0.")
    if rows[y][x] == WALL:
        raise RefusedError(f"--goal {x},{y} is a wall. X counts columns and Y rows, from 0,0.")
    rows[y] = rows[y][:x] + GOAL + rows[y][x + 1 :]
    return replace(drawing, grid=tuple(rows))
