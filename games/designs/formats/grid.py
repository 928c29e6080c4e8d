"""Finds the grid among a file's lines. Whatever could be read in two ways is refused."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from django.utils.translation import gettext as _

from games.designs.formats.lines import Line, split_lines
from games.designs.formats.text import RefusedError, excerpt
from games.rules.maze.checks import MAX_SIDE, MIN_SIDE
from games.rules.maze.layout import GOAL

_ROW_NUMBER: Final = re.compile(
    r"""(?i)[\s|"']*(?:row|line|r|y)? ?(\d{1,2})["' ]*[:.)|,;\t ](.+)"""
)
_ROW_LETTER: Final = re.compile(r"""[\s|"']*([A-Za-z])["' ]*[:.)|,;\t ](.+)""")
_DATE: Final = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")
_ROUNDED: Final = re.compile(r"\d[.,]\d+[eE]\+(?!00)\d+")


def find_grid(lines: Sequence[Line]) -> tuple[tuple[str, ...], list[Line]]:
    """The rows, and the lines of text above and below them."""
    lines = _without_row_labels(lines)
    for line in lines:
        if line.text.count("+") == 1 and (rounded := _ROUNDED.search(line.text)):
            cause = _(
                "A spreadsheet has rounded this row to {number}. "
                "Put each square in a cell of its own, or format the cells as text."
            )
            raise RefusedError(cause.format(number=excerpt(rounded[0])), line.number)
    widths = Counter(line.squares for line in lines if line.is_row)
    if not widths:
        _refuse_damaged([line for line in lines if line.squares >= MIN_SIDE - 1])
        raise RefusedError(_("There is no grid. Write rows of 0 (path), 1 (wall) and 2 (goal)."))
    width = max(widths, key=lambda each: (widths[each], each))
    places = [index for index, line in enumerate(lines) if _belongs_to_grid(line, width, widths)]
    inside = lines[places[0] : places[-1] + 1]
    rows = [line for line in inside if not line.text.lstrip().startswith(("# ", "//"))] or inside
    _refuse_damaged(rows)
    _refuse_gaps(rows)
    _refuse_second_grid(rows[: 2 * MAX_SIDE])
    _refuse_bad_shape(rows, width)
    grid = tuple("".join(row.cells) for row in rows)
    return grid, [*lines[: places[0]], *lines[places[-1] + 1 :]]


def is_heading(line: Line) -> bool:
    """Whether a line only labels the columns, as `0,1,2,3,4` and `A B C D E` do."""
    is_one_word = "".join(line.cells) in line.text
    return (
        line.filled >= MIN_SIDE
        and not is_one_word
        and all(
            re.fullmatch(r"(?i)[a-z]{0,6}[ _]?\d+|[a-z]{1,2}|", cell) for cell in line.cells[1:]
        )
    )


def _counts_up(line: Line) -> bool:
    cells = [cell for cell in line.cells if cell]
    return any(
        len(cells) >= MIN_SIDE and cells == [str(n) for n in range(first, first + len(cells))]
        for first in (0, 1)
    )


def _without_row_labels(lines: Sequence[Line]) -> Sequence[Line]:
    """Five labels that count up include a 3, so they cannot be squares."""
    for pattern, first in ((_ROW_NUMBER, 0), (_ROW_NUMBER, 1), (_ROW_LETTER, 10)):
        label, stripped = first, list(lines)
        for index, line in enumerate(lines):
            found = None if _counts_up(line) else pattern.fullmatch(line.text)
            if found and int(found[1], 36 if pattern is _ROW_LETTER else 10) == label:
                rest = next(split_lines(found[2]), None)
                if rest and rest.squares >= MIN_SIDE - 1:
                    stripped[index], label = rest._replace(number=line.number), label + 1
        if label - first >= MIN_SIDE:
            return stripped
    return lines


def _belongs_to_grid(line: Line, width: int, widths: Counter[int]) -> bool:
    """A first or last row with a slip in it must not pass for a title."""
    if line.is_row:
        size = sorted(map(str, (width, widths[width])))
        return sorted(re.findall(r"\d+", line.text)) != size  # "10 12" above a grid of that size
    if _DATE.search(line.text) or _counts_up(line):
        return False
    digits = sum(char in "012" for char in line.text)
    others = sum(char.isalnum() for char in line.text) - digits
    return line.squares * 3 >= width * 2 or (digits >= width - 2 and digits > others)


def _refuse_damaged(rows: Sequence[Line]) -> None:
    for row in rows:
        if row.is_row:
            continue
        if row.squares * 2 < row.filled and row is not rows[0] and row is not rows[-1]:
            cause = _("“{text}” is in the middle of the grid. Remove it, or keep only one grid.")
            raise RefusedError(cause.format(text=excerpt(row.text)), row.number)
        cells = [cell for cell in row.cells if cell]
        stray = next(cell for cell in cells if cell not in ("0", "1", "2"))
        cause = _("Square {place} is “{text}”. Use 0 for a path, 1 for a wall or 2 for the goal.")
        place = cells.index(stray) + 1
        raise RefusedError(cause.format(place=place, text=excerpt(stray)), row.number)


def _refuse_gaps(rows: Sequence[Line]) -> None:
    """Empty columns may be a margin, or even spacing. Any other empty cell is a gap."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    spacing = min((right - left for left, right in pairwise(used)), default=1)
    for row in rows:
        for place, cell in enumerate(row.cells[used[0] :: spacing], 1):
            if not cell:
                cause = _("Square {place} is empty. Write 0 for a path or 1 for a wall.")
                raise RefusedError(cause.format(place=place), row.number)


def _refuse_second_grid(rows: Sequence[Line]) -> None:
    """One blank line is harmless, unless it parts two blocks that each have a goal."""
    gaps = [after.number - before.number for before, after in pairwise(rows)]
    for index, gap in enumerate(gaps, 1):
        blocks = rows[:index], rows[index:]
        if gap > min(gaps) and all(
            len(block) >= MIN_SIDE and any(GOAL in row.cells for row in block) for block in blocks
        ):
            cause = _("A second grid seems to begin here. Keep one grid in a file.")
            raise RefusedError(cause, rows[index].number)


def _refuse_bad_shape(rows: Sequence[Line], width: int) -> None:
    for row in rows:
        if row.squares != width:
            cause = _("The length of this row is {length}, and that of most is {width}. {fix}")
            fix = _("Make them equal, or if this is a title, put “title:” before it.")
            if row.squares < width and row.text.strip().isdecimal():
                fix += " " + _("A spreadsheet drops a row’s leading zeros unless it is text.")
            raise RefusedError(cause.format(length=row.squares, width=width, fix=fix), row.number)
    if len(rows) == 1 or width == 1:
        cause = _("The squares are all in one row or column. Put each row on a line of its own.")
        raise RefusedError(cause, rows[0].number)
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (width, len(rows))):
        cause = _("The grid is {width} wide and {height} high. Each side must be {low} to {high}.")
        sizes = {"width": width, "height": len(rows), "low": MIN_SIDE, "high": MAX_SIDE}
        raise RefusedError(cause.format(**sizes), rows[0].number)
