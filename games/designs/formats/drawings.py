"""Finds a maze that is drawn in symbols such as `#` and spaces, as rows of one symbol a square."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from math import gcd
from typing import Final

from django.utils.translation import gettext as _

from games.designs.formats.grid import refuse_second_grid_at
from games.designs.formats.lines import Line
from games.designs.formats.symbols import DRAWN, WALLS
from games.designs.formats.text import RefusedError
from games.rules.maze.checks import MIN_SIDE

Row = tuple[int, str]  # a line's number, and its symbols

_CELL: Final = r"""(?:"[^"\n]"|'[^'\n]'|\w)"""
_ARRAY: Final = re.compile(rf"[\[{{(]\s*+({_CELL}(?:\s*+,\s*+{_CELL}){{4,}}+)[\s,]*+[\]}})]")
_STRING: Final = re.compile(r"""(["'])(.*?)(?:\\n)?\1""")
_WORD: Final = re.compile(r"[^\W\d_]{3,}")
_QUOTES: Final = re.compile(r"""^[\w .:]*= *\w?(?:"{3}|'{3}|`)|(?:"{3}|'{3}|`).*|^"|"$|^ *[{}]$""")
_PLAIN: Final = str.maketrans(
    dict.fromkeys("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╴╵╶╷", "+")
    | dict.fromkeys("─═", "-")
    | dict.fromkeys("│║", "|")
    | {"\xa0": " ", "\ufe0f": ""}
)


def find_drawing(text: str) -> list[Line]:
    """The longest run of drawn rows, in whichever shape gives one. Empty if there is none."""
    text = text.translate(_PLAIN)
    shapes = [_runs(shape(text)) for shape in (_arrays, _strings, _table, _lines)]
    runs = max(shapes, key=lambda each: max(map(len, each), default=0))
    rows = max(runs, key=len, default=[])
    if len(rows) < 3:
        return []
    for other in runs:
        if other is not rows and (len(other) >= MIN_SIDE or len(other[-1][1]) == len(rows[0][1])):
            refuse_second_grid_at(max(other[0][0], rows[0][0]))
    _refuse_two_boxes(rows)
    indent = min(len(row) - len(row.lstrip()) for _number, row in rows)
    rows = [(number, row[indent:]) for number, row in rows]
    rows = _thin_walls(rows) or _underscores(rows) or _unspaced(rows)
    return [Line(number, row, list(row)) for number, row in _filled_out(rows)]


def _numbered(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    number, position = 1, 0
    for found in pattern.finditer(text):
        number, position = number + text.count("\n", position, found.start()), found.start()
        yield number, found


def _arrays(text: str) -> Iterator[Row]:
    for number, found in _numbered(text, _ARRAY):
        yield number, "".join(cell[len(cell) // 2] for cell in re.findall(_CELL, found[1]))


def _strings(text: str) -> Iterator[Row]:
    return ((number, found[2]) for number, found in _numbered(text, _STRING))


def _table(text: str) -> Iterator[Row]:
    delimiter = max(",;\t", key=text.count)
    for number, line in enumerate(text.split("\n"), 1):
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if len(fields) > 1:
            yield number, "".join(f.strip().removesuffix(".0") or " " for f in fields).rstrip()


def _lines(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        yield number, _QUOTES.sub("", line.rstrip(",;\t ")).rstrip()


def _is_prose(row: Row) -> bool:
    words = (set(word) for word in _WORD.findall(row[1]) if not re.search(r"(.)\1\1", word))
    is_rule = not row[1].strip(" =~")
    return is_rule or any(len(letters) > 2 and letters - {*DRAWN, *WALLS} for letters in words)


def _runs(rows: Iterable[Row]) -> list[list[Row]]:
    groups = groupby((row for row in rows if row[1].strip()), _is_prose)
    runs = (_drawn_part(list(group)) for is_prose, group in groups if not is_prose)
    return [run for run in runs if run]


def _drawn_part(run: list[Row]) -> list[Row]:
    """Without a rule, a bracket or a size that stands above or below."""
    counts = Counter("".join(row for _number, row in run))
    common = {symbol for symbol, _count in counts.most_common(2)}
    if "|" in counts and counts["-"] > counts.total() / 20:
        common |= set("+-|o. ")
    is_numbers = all(symbol.isdigit() or symbol in " ,;\t" for symbol in common)
    is_numbers &= common != {"1", " "} or "0" in counts  # ones with blanks for paths are a drawing
    if is_numbers or all(len(row.replace(" ", "")) < MIN_SIDE for _number, row in run):
        return []
    width = Counter(len(row) for _number, row in run).most_common(1)[0][0]

    def fits(row: str) -> bool:
        usual = common | set(WALLS + "_" if len(row) >= width - 1 else "")
        is_mostly_usual = sum(map(row.count, usual)) * 2 > len(row)
        return len(row.strip()) > 2 and is_mostly_usual and bool(usual.intersection(row) - {" "})

    fitting = [index for index, (_number, row) in enumerate(run) if fits(row)]
    return run[fitting[0] : fitting[-1] + 1] if fitting else []


def _refuse_two_boxes(rows: list[Row]) -> None:
    """A gap is harmless, unless one maze's south wall is above it and another's north below."""
    usual = min(below[0] - above[0] for above, below in pairwise(rows))
    wall = Counter(rows[0][1].strip()).most_common(1)[0][0]
    for above, below in pairwise(rows[MIN_SIDE - 1 : 1 - MIN_SIDE]):
        is_walled = all(
            row.count(wall) >= 0.8 * rows[0][1].count(wall) for _n, row in (above, below)
        )
        if below[0] - above[0] > usual and is_walled:
            refuse_second_grid_at(below[0])


def _thin_walls(rows: list[Row]) -> list[Row]:
    """In a `+--+` drawing, each post, each wall between two, and each room becomes a square."""
    top = rows[0][1]
    if "-" not in top or not any("|" in row for _number, row in rows):
        return []
    uprights = Counter(x for _n, row in rows for x, symbol in enumerate(row) if symbol == "|")
    post = top[0] if top[0] in "o." else "+"
    levels = {y: row for y, (_n, row) in enumerate(rows) if "-" in row or row[0] == post}
    posts = [x for row in levels.values() for x, symbol in enumerate(row) if symbol == post]
    across = gcd(*posts, *(x for x, count in uprights.items() if count > 1)) or 1
    down = gcd(*levels)
    squares = _one_goal([(number, "".join(_thin_row(number, row, across))) for number, row in rows])
    if down < 3:
        return squares
    bands = groupby(enumerate(squares), lambda each: (each[0] // down, each[0] % down > 0))
    return [max((row for _y, row in band), key=lambda row: row[1]) for _key, band in bands]


def _thin_row(number: int, row: str, across: int) -> Iterator[str]:
    for x in range(0, len(row), across):
        upright, between = row[x], row[x + 1 : x + across]
        yield "#" if upright in "+|-o." else upright
        if stray := set(between) & set("+|"):
            cause = _("A “{symbol}” is out of line with the walls above and below it.")
            raise RefusedError(cause.format(symbol=stray.pop()), number)
        if between:
            yield "#" if "-" in between else between.strip(" *.")[:1] or " "


def _underscores(rows: list[Row]) -> list[Row]:
    """In a `|_ _|` drawing, a line is a row of rooms and also the walls to their south."""
    if {symbol for _number, row in rows for symbol in row} != set("|_ "):
        return []
    width, squares = max(len(row) for _number, row in rows), []
    for number, row in rows:
        marks = list(enumerate(row.ljust(width)))
        rooms = "".join("#" if mark == "|" else " " for _x, mark in marks)
        south = "".join("#" if mark == "_" or x % 2 == 0 else " " for x, mark in marks)
        squares += [(number, rooms), (number, south)]
    return squares[1:]


def _one_goal(rows: list[Row]) -> list[Row]:
    """A micromouse maze ends in a room of up to nine goal cells. The first stands for them all."""
    goals = [(x, y) for y, (_n, row) in enumerate(rows) for x, c in enumerate(row) if c == "G"]
    if any(max(abs(x - goals[0][0]), y - goals[0][1]) > 4 for x, y in goals):
        return rows
    before, goal, after = "\n".join(row for _number, row in rows).partition("G")
    texts = (before + goal + after.replace("G", " ")).split("\n")
    return [(number, text) for (number, _row), text in zip(rows, texts, strict=True)]


def _unspaced(rows: list[Row]) -> list[Row]:
    """`# # #` is three squares, if the whole drawing is spaced like that."""
    is_spaced = not any(row[1::2].strip() for _number, row in rows)
    return [(number, row[::2]) for number, row in rows] if is_spaced else rows


def _filled_out(rows: list[Row]) -> list[Row]:
    """Editors strip the spaces that end a line, and in a drawing those are paths."""
    if not any(" " in row for _number, row in rows):
        return rows
    lengths = Counter(len(row) for _number, row in rows)
    width = max((length for length, count in lengths.items() if count > 1), default=max(lengths))
    is_short = any(len(row) == width - 1 and row[-1] in WALLS for _number, row in rows[1:-1])
    if is_short and lengths[width] == len(rows) - 1:
        return rows  # in a closed box, a row that stops at a wall has lost more than a space
    return [(number, row.ljust(width)) for number, row in rows]
