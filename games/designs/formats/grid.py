"""Finds the grid among a file's lines. Whatever could be read in two ways is refused."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Final, NoReturn

from django.utils.translation import gettext as _

from games.designs.formats.lines import Line, split_lines
from games.designs.formats.symbols import DIGITS, Key
from games.designs.formats.text import RefusedError, excerpt
from games.rules.maze.checks import MAX_SIDE, MIN_SIDE
from games.rules.maze.layout import GOAL, WALL

_ROW_NUMBER: Final = re.compile(
    r"""(?i)[\s|"']*(?:row|line|r|y)? ?(\d{1,3})["' ]*[:.)|,;\t ](.+)"""
)
_ROW_LETTER: Final = re.compile(r"""[\s|"']*([A-Za-z])["' ]*[:.)|,;\t ](.+)""")
# A comment, or the words that open each row, such as "vec!" and "new int[]".
_BETWEEN_ROWS: Final = re.compile(r"[\s,]*(?:#|//|/\*|[A-Za-z .!<>\[\]]+$)")
_DATE: Final = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")
_ROUNDED: Final = re.compile(r"\d[.,]\d+[eE]\+(?!00)\d+")


def find_grid(lines: Sequence[Line], key: Key = DIGITS) -> tuple[tuple[str, ...], list[Line]]:
    """The rows of a grid of numbers, and the lines of text above and below them."""
    lines = [_translated(line, key) for line in _without_row_labels(lines)]
    for line in lines:
        if line.text.count("+") == 1 and (rounded := _ROUNDED.search(line.text)):
            cause = _("A spreadsheet has rounded this row to {number}. Give each square a cell.")
            raise RefusedError(cause.format(number=excerpt(rounded[0])), line.number)
    widths = Counter(line.squares for line in lines if line.is_row)
    if not widths:
        _refuse_damaged([line for line in lines if line.squares >= MIN_SIDE - 1])
        cause = _(
            "There is no maze here. Write {least} or more rows of 0 (path), 1 (wall) "
            "and 2 (goal), or draw the walls with #. In JSON, give a list of rows."
        )
        raise RefusedError(cause.format(least=MIN_SIDE))
    width = max(widths, key=lambda each: (widths[each], each))
    places = [index for index, line in enumerate(lines) if _belongs_to_grid(line, width, widths)]
    inside = lines[places[0] : places[-1] + 1]
    rows = [line for line in inside if not line.text.lstrip().startswith(("# ", "//"))] or inside
    _refuse_damaged(rows)
    _refuse_gaps(rows)
    _refuse_second_grid(rows[: 2 * MAX_SIDE])
    _refuse_bad_shape(rows, width)
    return _with_emptied_side(rows), [*lines[: places[0]], *lines[places[-1] + 1 :]]


def read_rows(rows: Sequence[Line], key: Key) -> tuple[str, ...]:
    """The grid that a drawing's rows make."""
    for row in rows:
        for place, symbol in enumerate(row.cells, 1):
            if symbol not in key:
                _refuse_symbol(symbol, place, row.number)
    rows = [row._replace(cells=[key[symbol] for symbol in row.cells]) for row in rows]
    _refuse_bad_shape(rows, Counter(row.squares for row in rows).most_common(1)[0][0])
    return tuple("".join(row.cells) for row in rows)


def array_in(code: Sequence[Line]) -> Sequence[Line]:
    """The lines of a program's one large array, without its other numbers."""

    def holds_row(line: Line) -> bool:
        return _numbers_in(line) >= max(MIN_SIDE - 1, line.filled * 2 / 3)

    lines = [line for line in code if not _BETWEEN_ROWS.match(line.text)]
    runs = [list(run) for is_rows, run in groupby(lines, holds_row) if is_rows]
    # An array of nothing but zeros is where the program will put its solution.
    arrays = [run for run in runs if len({cell for row in run for cell in row.cells}) > 1]
    largest = max(arrays, key=len, default=code)
    for other in arrays:
        is_as_wide = len(other) > 1 and other[0].filled == largest[0].filled
        if other is not largest and (len(other) >= MIN_SIDE or is_as_wide):
            refuse_second_grid_at(max(other[0].number, largest[0].number))
    return largest


def _numbers_in(line: Line) -> int:
    return sum(cell.lstrip("-").isdigit() for cell in line.cells)


def _translated(line: Line, key: Key) -> Line:
    """Letters are marks only among numbers: in a title or a heading they are letters."""
    if _numbers_in(line) * 2 <= line.filled or _counts_up(line) or _DATE.search(line.text):
        return line
    # A 2 that the key has no place for must not pass for the goal.
    return line._replace(cells=[key.get(c, "2 " if c == GOAL else c) for c in line.cells])


def _with_emptied_side(rows: Sequence[Line]) -> tuple[str, ...]:
    """An empty column beside the one open side of a walled maze was its wall.

    Putting it back cannot change play, since all beyond the grid is wall.
    """
    grid = ["".join(row.cells) for row in rows]
    west, east = ("".join(row[x] for row in grid) for x in (0, -1))
    is_open = [len(side) - side.count(WALL) > 1 for side in (west, east, grid[0], grid[-1])]
    if sum(is_open) == 1 and len(grid[0]) < MAX_SIDE:
        if is_open[0] and not any(row.cells[0] for row in rows):
            grid = [WALL + row for row in grid]
        elif is_open[1] and all(row.text[-1] in ",;" for row in rows):
            grid = [row + WALL for row in grid]
    return tuple(grid)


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
    if re.fullmatch(r"\d+[ ,]+\d+", line.text.strip()) and len(line.text) < width:
        return False  # its size, or a square such as the start
    if line.is_row:
        size = sorted(map(str, (width, widths[width])))
        return sorted(re.findall(r"\d+", line.text)) != size  # "10 12" above a grid of that size
    if _DATE.search(line.text) or _counts_up(line):
        return False
    digits = sum(char in "012" for char in line.text)
    others = sum(char.isalnum() for char in line.text) - digits
    return line.squares * 3 >= width * 2 or (digits >= width - 2 and digits > others)


def _refuse_damaged(rows: Sequence[Line]) -> None:
    for row in (row for row in rows if not row.is_row):
        cells = enumerate(filter(None, row.cells), 1)
        place, stray = next(each for each in cells if each[1] not in ("0", "1", "2"))
        is_text = row.squares * 2 < row.filled and row is not rows[0] and row is not rows[-1]
        if is_text or re.search("[A-Za-z]{3}", stray):  # no key can give words a meaning
            cause = _("“{text}” is in the middle of the grid. Move it above or below the grid.")
            text = excerpt(row.text if is_text else stray)
            raise RefusedError(cause.format(text=text), row.number)
        _refuse_symbol(stray, place, row.number)


def _refuse_symbol(symbol: str, place: int, line: int) -> NoReturn:
    cause = _(
        "Square {place} is “{text}”. Change it, or add a line such as “{text} = path”, "
        "“{text} = wall” or “{text} = goal”."
    )
    raise RefusedError(cause.format(place=place, text=excerpt(symbol) or ascii(symbol)), line)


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
            refuse_second_grid_at(rows[index].number)


def refuse_second_grid_at(line: int) -> NoReturn:
    raise RefusedError(_("A second grid seems to begin here. Keep one grid in a file."), line)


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
