"""Mazes as people publish them: drawings, other programs' formats, and arrays in source code."""

import json
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.designs.formats.layouts import interpret_layout, read_layout, write_layout
from games.designs.formats.text import RefusedError
from games.rules.maze.generate import generate
from games.rules.maze.layout import Layout
from tests.games.designs.formats.workbooks import ods, xlsx

BASE = ("1111111", "1000001", "1011101", "1000021", "1111111")
NO_GOAL = tuple(row.replace("2", "0") for row in BASE)
OPEN_CORNER = ("1111111", "1000001", "1011101", "1010001", "1010111", "1010000", "1111112")
ZERO_IS_WALL = "0000000\n0111110\n0100010\n0101110\n0101000\n0101111\n0000002\n"
HASHES = "#######\n#S    #\n# ### #\n#    E#\n#######\n"
PLUS_MINUS = "+--+--+--+\n|        |\n+  +--+  +\n|        |\n+--+--+--+\n"


def drawn(symbols, between="", line="{}", grid=BASE, start=None):
    """`symbols` are those of a path, a wall and the goal."""
    rows = [[symbols[int(cell)] for cell in row] for row in grid]
    rows[1][1] = start or rows[1][1]
    return "".join(line.format(between.join(row)) + "\n" for row in rows)


def beside(text, *notes):
    return "\n".join(row + note for row, note in zip_longest(text.split("\n"), notes, fillvalue=""))


ARRAY = drawn("012", ", ", "    [{}],")
PROGRAM = f"""#!/usr/bin/env python3
# Written for class
import random

name = input("Name: ")
title = "Press any key"
steps = 0
walls = 0
WHITE = (255, 255, 255)
moves = [
    [0, 1],
    [1, 0],
]
dx = [0, 1, 0, -1, 0]
board = [
{ARRAY}]
seen = [
{drawn("000", ", ", "    [{}],")}]
start = 1
if board[1][1] == 1:
    print(0)
"""
WITH_GOAL = {
    "hashes and spaces": HASHES,
    "hashes and dots": drawn(".#E", start="S"),
    "from A to B": drawn(" #B", start="A"),
    "blocks": drawn(" █G"),
    "crosses": drawn(" XE"),
    "stars": drawn(" *F"),
    "spaced out": drawn(".#G", " "),
    "spaced out with spaces": drawn(" #G", " "),
    "indented, in a fence, under its size": "7 5\n```\n" + drawn(" #E", line="    {}") + "```\n",
    "with a blank line": HASHES.replace("#\n", "#\n\n", 1),
    "Pac-Man": "%%%%%%%\n%P    %\n% %%% %\n%    .%\n%%%%%%%\n",
    "Pac-Man with a ghost": "%%%%%%%\n%P  G %\n% %%%o%\n%    .%\n%%%%%%%\n",
    "micromouse": "o---o---o---o\n| S         |\no   o---o   o\n|         G |\no---o---o---o\n",
    "box drawing": "┌────────┐\n│S       │\n│  ╶──╴  │\n│      E │\n└────────┘\n",
    "letters in CSV": drawn("01E", ",", start="S"),
    "letters in bare rows": drawn("01G", start="S"),
    "letters in an array": "m = [\n" + drawn(["0", "1", "'E'"], ", ", "[{}], # a row", start="'S'"),
    "symbols in CSV": drawn(" #E", ","),
    "symbols in CSV, paths empty": drawn(["", "X", "E"], ";"),
    "ones in CSV, paths empty": drawn(["", "1", "2"], ","),
    "ones in a sheet with a margin": drawn(["", "1", "E"], "\t", "\t\t{}"),
    "ones from pandas": drawn(["", "1.0", "2.0"], ","),
    "a spaced key beside": beside(drawn("012", ", "), ", , 1 = wall", ", , 0 = проход"),
    "a quoted key beside": beside(drawn(['"1"', '"0"', '"2"'], ","), ',"","0 = wall"'),
    "ones and spaces": drawn(" 12"),
    "a key beside the grid": beside(drawn("012", ","), ",,1 = wall", ",,0 = path", ",,2 = goal"),
    "a key right beside it": beside(drawn("102", ";"), ";0 = wall", ";1 = path"),
    "a key in two columns": beside(drawn("102", ","), ",,Key", ",,0,wall", ",,1,path"),
    "a key beside blanks": beside(drawn(["", "1", "2"], ","), ",,1 = wall", ",,2 = goal"),
    "a key beside a drawing": beside(drawn(".#Z"), "   # = wall", "   Z = goal"),
    "drawn rows as objects": json.dumps([{"row": row} for row in HASHES.splitlines()], indent=1),
    "numbered objects": json.dumps([{"y": y, "row": r} for y, r in enumerate(HASHES.splitlines())]),
    "rows of digits as objects": json.dumps([{"row": row} for row in BASE]),
    "lists as objects": json.dumps([{"cells": [*map(int, row)]} for row in BASE], indent=1),
    "a table's records": json.dumps([dict(zip("ABCDEFG", map(int, r), strict=True)) for r in BASE]),
    "after an import": f"import random\n\nboard = [\n{ARRAY}]\n",
    "a program": PROGRAM,
    "Rust": "let m = vec![\n" + drawn("012", ", ", "  vec![{}],") + "];",
    "C++": "char m[][8] = {\n" + drawn(" #E", line='"{}",') + '};\nputs("-----"); puts("%d %d");',
    "Java": "String m =\n" + drawn(" #E", line='  "{}\\n" +') + '"";',
    "under its size and start": "5 7\n1 1\n3 5\n" + drawn("012", " "),
    "a flat array": "int m[] = {" + drawn("012", ",", "{},") + "};\nreturn 0;\n",
    "strings": 'print("Hello there")\nlevel = [\n' + drawn(" XE", line='  "{}",', start="P") + "]",
    "a long string": 'MAZE = """' + HASHES.strip() + '"""\n',
    "characters": "char m[5][7] = {\n" + drawn(["' '", "'#'", "'X'"], ",", "{{{}}},", start="'O'"),
    "JSON strings": json.dumps({"maze": HASHES.split("\n")[:-1]}),
    "JSON characters": json.dumps([list(row) for row in HASHES.split("\n")[:-1]], indent=1),
    "a key of its own": "2 = start, 3 = goal\n" + drawn("013", " ", start="2"),
    "a key for letters": drawn("abd") + "\na: path\nb: wall\nd: exit\n",
    "a key against custom": "'#' is a path, '.' is a wall\n" + drawn("#.E"),
    "constants": "WALL = 9\nGOAL = -1\nm = [\n" + drawn(["0", "9", "-1"], ", ", "[{}],") + "]",
}
WITHOUT_GOAL = {
    "MovingAI": "type octile\nheight 5\nwidth 7\nmap\n" + drawn(".@."),
    "MovingAI with trees": "type octile\nmap\n@@TTOW@\n@.GS..@\n@.TTT.@\n@.....@\n@@@@@@@\n",
    "booleans": json.dumps([[cell == "1" for cell in row] for row in BASE]),
    "Python's booleans": repr([[cell == "1" for cell in row] for row in BASE]),
    "true is a path": "// true = path\n" + drawn(["true", "false", "true"], ", ", "[{}],"),
    "plus and minus": PLUS_MINUS,
    "narrow rooms": "+-+-+-+\n|     |\n+ +-+ +\n|     |\n+-+-+-+\n",
    "tall rooms": PLUS_MINUS.replace("|        |\n", "|        |\n" * 2),
    "Pac-Man with much food": drawn(".%.", start="P"),
}
FILES = WITH_GOAL | WITHOUT_GOAL


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_gives_the_same_maze_and_no_title(kind):
    read = read_layout(FILES[kind].encode())
    assert (read.layout, read.title) == (Layout(BASE if kind in WITH_GOAL else NO_GOAL), "")


@pytest.mark.parametrize(
    "key",
    [
        "// 0 = wall, 1 = path, 2 = goal",
        "# 0 is a wall",
        "1: open",
        "0 - wall",
        "Walls are 0s",
        "/* 1 represents an open cell and 0 represents a wall */",
        "#define WALL 0",
        "const WALL = 0;",
        "wall=0",
        "0 (wall), 1 (path)",
        "1 = no wall",
        "0,wall",
        "0\xa0=\xa0wall",
    ],
)
def test_the_files_own_key_is_followed_and_is_no_title(key):
    read = read_layout(f"{key}\n{ZERO_IS_WALL}".encode())
    assert (read.grid, read.title) == (OPEN_CORNER, "")


@pytest.mark.parametrize(
    ("text", "wall", "grid"),
    [
        (ZERO_IS_WALL, "0", OPEN_CORNER),
        ("0 = wall\n0 = path\n" + ZERO_IS_WALL, "0", OPEN_CORNER),
        (drawn("10E", ",", start="S"), "0", BASE),
        (drawn(["true", "false", "true"], ","), "false", NO_GOAL),
        (drawn("OXE"), "X", BASE),
        (drawn("⬜⬛G"), "⬛", BASE),
        ("Garden 1: open air\n" + drawn("012"), "1", BASE),
    ],
)
def test_an_unclear_wall_is_never_guessed(text, wall, grid):
    with pytest.raises(RefusedError, match=r"not clear whether .* is the wall"):
        read_layout(text.encode())
    reading = interpret_layout(text.encode())
    assert grid in (reading.drawing.grid, reading.swapped.grid)
    told = interpret_layout(text.encode(), wall)
    assert (told.drawing.grid, told.doubt) == (grid, "")


def test_a_layout_that_looks_swapped_is_exported_with_its_key():
    layout = Layout(tuple(ZERO_IS_WALL.split()))
    assert read_layout(write_layout(layout).encode()).layout == layout


def test_spaces_that_an_editor_stripped_are_paths():
    grid = read_layout(b"##### #\n#     #\n# ###\n#    E#\n ######\n").grid
    assert grid == ("1111101", "1000001", "1011100", "1000021", "0111111")


def test_underscores_are_the_walls_below_their_rooms():
    assert read_layout(b" _ _ _\n|  _  |\n|_ _ _|\n").grid == NO_GOAL


def test_a_micromouse_goal_room_becomes_one_goal():
    text = b"o---o---o---o\n| S   G   G |\no   o   o   o\n|   | G   G |\no---o---o---o\n"
    assert read_layout(text).grid == ("1111111", "1002001", "1010101", "1010001", "1111111")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("The garden\n==========\n" + HASHES, "The garden"),
        ("# Title: The garden\n" + PROGRAM, "The garden"),
        ("package main\n\nvar name string\nvar m = [][]int{\n" + ARRAY, ""),
        (json.dumps({"name": "Zoë’s", "rows": HASHES.split("\n")[:-1]}), "Zoë’s"),
    ],
)
def test_a_title_comes_only_from_words_meant_as_one(text, title):
    assert read_layout(text.encode()).title == title


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HASHES.replace("# ###", "#?###"), r"Line 3: Square 2 is “\?”"),
        (HASHES.replace("# ### #", "# ## #"), "Line 3: The length of this row is 6"),
        (HASHES.replace("# ### #", "# ####  #"), "Line 3: The length of this row is 9"),
        (json.dumps([{"x": x, "y": 0} for x in range(9)]), "Give a list of rows"),
        (beside(drawn("012", ","), ",my note"), "Line 1: “my note” is in the middle of the grid"),
        (HASHES + "\n" + HASHES, "Line 7: A second grid"),
        (HASHES + "Another\n" + HASHES, "Line 7: A second grid"),
        (f"a = [\n{ARRAY}]\nb = [\n{ARRAY}]", "Line 9: A second grid"),
        (PLUS_MINUS.replace("|        |", "|   |    |", 1), r"Line 2: A “\|” is out of line"),
        (drawn("013", ",", start="2"), "Line 4: Square 6 is “3”"),
        ("3 = goal\n" + drawn("013", ",", start="2"), "Line 3: Square 2 is “2”"),
    ],
)
def test_a_refusal_names_the_line_and_the_symbol(text, message):
    with pytest.raises(RefusedError, match=message):
        read_layout(text.encode())


def cells(grid):
    return [[int(cell) for cell in row] for row in grid]


@pytest.mark.parametrize(
    "write",
    [
        lambda grid: drawn(" #E", grid=grid).encode(),
        lambda grid: drawn(["", "1", "2"], ",", grid=grid).encode(),
        lambda grid: json.dumps(cells(grid), indent=2).encode(),
        lambda grid: drawn([f"{n}.{'0' * 18}e+00" for n in range(3)], " ", grid=grid).encode(),
        lambda grid: "\n".join(f"{y},{','.join(row)}" for y, row in enumerate(grid, 1)).encode(),
        lambda grid: xlsx([["Large"], [], *([None, *row] for row in cells(grid))]),
        lambda grid: ods(cells(grid)),
    ],
)
def test_the_largest_maze_fits_every_format(write):
    grid = generate(1, 101, 101).grid
    assert read_layout(write(grid)).grid == grid


ROWS = cells(BASE)


@pytest.mark.parametrize(
    "write",
    [
        lambda: xlsx([["step_limit:", 30], *ROWS]),
        lambda: xlsx([["Garden", None, "Step limit", 30], *ROWS]),
        lambda: xlsx([[*ROWS[0], None, "step_limit: 30"], *ROWS[1:]]),
        lambda: xlsx([["step_limit"], [30], *ROWS]),
        lambda: xlsx(ROWS, [["step_limit", 30]]),
        lambda: xlsx([["step_limit: 30"], *([row] for row in HASHES.split("\n"))]),
        lambda: ods([["step_limit: 30"], *ROWS], comment="Check this, 1 2 3"),
        lambda: ('"step_limit:" 30\n' + drawn("012", " ")).encode(),
        lambda: ("step_limit..30\n" + drawn("012")).encode(),
        lambda: ("step_limit: 30\n" + drawn("012", ",").replace("1\n", "\n")).encode(),
        lambda: ("step_limit: 30\n" + drawn("012", ",")).replace("\n1", "\n").encode(),
    ],
)
def test_what_comes_back_from_a_spreadsheet_is_the_clean_layout(write):
    assert read_layout(write()).layout == Layout(BASE, 30)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.sampled_from(sorted(FILES.values())),
    st.lists(st.tuples(st.integers(0, 200), st.sampled_from([*"#+-|\n ,\"'[]01=G\t", ""]))),
)
def test_a_damaged_file_is_read_or_refused(text, slips):
    for place, slip in slips:
        text = text[:place] + slip + text[place + 1 :]
    with suppress(RefusedError):
        layout = interpret_layout(text.encode()).drawing.layout
        assert read_layout(write_layout(layout).encode()).layout == layout
