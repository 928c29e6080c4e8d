"""Cuts pasted text into lines that each hold at most one row of a grid, and a line into cells."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from games.rules.maze.checks import MIN_SIDE

# Not a spreadsheet's #N/A or #DIV/0!, which is a damaged square.
_COMMENT: Final = re.compile(r"(?<=[\s,;\])}])(#|//|/\*)(?![A-Z/0]+[!?]|N/A).*")
# A row as source code has it, on any number of lines: [1, 0, 1], {1, 0, 1}, (1 0 1) or "101".
_LITERAL: Final = re.compile(
    r"""[\[{(](?!\s*["']\w{5})(?:[\s\d,.'"-]|\b[A-Za-z]\b){9,}+[\]})]"""
    r"""|(["'])(?=\w?\d)[\dA-Z]{5,}\1"""
)
# Before a JSON key or a step limit in a later cell, and after the "= [" that opens an array.
_NEXT_KEY: Final = re.compile(
    r"""(?<=[,{])(?= *["']\w+["'] *:)|(?<=[,;\t])(?="?(?i:step[ _]?limit))|(?<== [\[{])(?= ?\d)"""
)
# 1, 1.0, 1,00 and 1.0E+00 are all how programs write a 1.
_SQUARE: Final = re.compile(r"\+?([012])(?:[.,]0*)?(?:[eE][+-]?0+)?")
_DELIMITERS: Final = "\t;|,"
_ROW_BREAKS: Final = (r"\\r\\n|\\n|<br ?/?>", ";", "/", r"\|", ",", r"\s+")
_WRAPPING: Final = " \"'`[]{}()“”‘’"
_SEPARATORS: Final = dict.fromkeys("│┃║¦", "|") | {"、": ",", "،": ","}


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str
    cells: list[str]  # a square's is "0", "1" or "2", and an empty one is ""

    @property
    def squares(self) -> int:
        return sum(cell in ("0", "1", "2") for cell in self.cells)

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def is_row(self) -> bool:
        return 0 < self.squares == self.filled


def split_lines(text: str) -> Iterator[Line]:
    """Leaves out lines with no letter or digit, such as a table's rules or a closing bracket."""
    for number, piece in _pieces("\n".join(map(_without_comment, text.split("\n")))):
        if any(char.isalnum() for char in piece):
            rows = _rows_in(number, piece)
            parts = (part for part in _NEXT_KEY.split(piece) if part.strip(_DELIMITERS))
            yield from rows or (_line(number, part) for part in parts)


def _without_comment(line: str) -> str:
    code = _COMMENT.sub("", line)
    is_after_row = re.search(r"\d", code) and not re.search(r"[^\W\deE]", code)
    return code if is_after_row else line


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    literals = list(_LITERAL.finditer(text))
    # Rows are in brackets or quotes only if many are. A lone pair encloses the whole grid.
    if len(literals) < MIN_SIDE:
        literals = []
    number, position = 1, 0
    for literal in literals:
        between = text[position : literal.start()]
        yield from enumerate(between.split("\n"), number)
        number += between.count("\n")
        yield number, " ".join(literal[0].split())
        number, position = number + literal[0].count("\n"), literal.end()
    yield from enumerate(text[position:].split("\n"), number)


def _rows_in(number: int, text: str) -> list[Line]:
    """The rows of a grid that stands on one line, as in `11111 10001 …` or `1 1 1; 1 0 1; …`."""
    for row_break in _ROW_BREAKS:
        parts = [part for part in re.split(row_break, text) if part.strip(_WRAPPING)]
        if len(parts) >= MIN_SIDE and min(map(len, parts)) >= MIN_SIDE:
            rows = [_line(number, part) for part in parts]
            if all(row.squares >= max(MIN_SIDE, row.filled - 1) for row in rows):
                return rows
    return []


def _line(number: int, text: str) -> Line:
    cells = _cells("".join(map(_plain, text)))
    return Line(number, text, [found[1] if (found := _SQUARE.fullmatch(c)) else c for c in cells])


@cache
def _plain(char: str) -> str:
    """Full-width and other scripts' digits become ASCII, and what cannot be seen is dropped."""
    if unicodedata.category(char) == "Cf":
        return ""
    if char.isdecimal():
        return str(int(char))
    plain = _SEPARATORS.get(char) or unicodedata.normalize("NFKC", char)
    return plain if len(plain) == 1 else char


def _cells(text: str) -> list[str]:
    text = text.rstrip(_DELIMITERS + " ")
    for delimiter in filter(text.__contains__, _DELIMITERS):
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        cells = [field.strip(_WRAPPING + _DELIMITERS) for field in fields]
        filled = [cell for cell in cells if cell]
        if len(filled) > 1:
            return cells[: len(cells) - cells[::-1].index(filled[-1])]
        text = "".join(filled)  # the whole row is in one cell
    text = text.strip(_WRAPPING)
    if re.fullmatch(r"\d([^\w\s]|_)(\d\1)+\d\1?", text):
        return re.findall(r"\d", text)
    words = [word.strip(_WRAPPING) for word in text.split() if re.search(r"[\w?]", word)]
    # "10021" is five squares, and so is "100 21" if somebody spaced it for the eye.
    if len(words) == 1 or (words and all(re.fullmatch("[012]+", word) for word in words)):
        return list("".join(words))
    return words
