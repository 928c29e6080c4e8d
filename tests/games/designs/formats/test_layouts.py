"""However a grid was saved or pasted, it is read the same, or refused with the line and cause."""

import json
from contextlib import suppress
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.designs.formats.layouts import read_layout, write_layout
from games.designs.formats.text import MAX_FILE_BYTES, RefusedError
from games.rules.maze.layout import Layout
from tests.games.designs.formats.workbooks import ods, xlsx, zipped

quickly = settings(derandomize=True, deadline=None, database=None, max_examples=100)

# Not square and with an open edge, so that a turned grid or a lost leading zero would show.
GRID = ("1111111111", "0000100001", "1110101101", "1000001001", "1011111021", "1111111111")
NUMBERS = [[int(cell) for cell in row] for row in GRID]
BARE = "\n".join(GRID) + "\n"


def rows(between, cell="{}", line="{row}", end="\n"):
    return end.join(
        line.format(row=between.join(map(cell.format, row)), y=y, n=y + 1, a=ascii_uppercase[y])
        for y, row in enumerate(GRID)
    )


def with_row(index, row, text=BARE):
    lines = text.split("\n")
    return "\n".join([*lines[:index], row, *lines[index + 1 :]])


SAVED_AS = {
    "bare": BARE,
    "no last line end": BARE.strip(),
    "Windows": rows("", end="\r\n"),
    "old Mac": rows("", end="\r"),
    "line ends converted twice": rows("", end="\r\r\n"),
    "Unicode line ends": rows("", end="\u2028"),
    "DOS end mark": BARE + "\x1a",
    "double spaced and indented": rows("", line="\t {row} ", end="\n\n"),
    **{f"separated by {between!r}": rows(between) for between in (*" ,;\t|:.-_/", ", ", " | ")},
    "aligned by two tabs": rows("\t\t"),
    "no-break spaces": rows("\xa0"),
    "zero-width spaces": rows("\u200b"),
    "full width": rows("，").translate({48: "０", 49: "１", 50: "２"}),
    "Arabic digits": BARE.translate({48: "٠", 49: "١", 50: "٢"}),
    "grouped for the eye": "\n".join(f"{row[:5]} {row[5:]}" for row in GRID),
    "quoted cells": rows(",", '"{}"'),
    "each row in one cell": rows(",", line='"{row}"'),
    "rows as text in a spreadsheet": rows("", line="'{row}"),
    "a margin of empty cells": ",,,\n" + rows(",", line=",,{row},,") + "\n,,,,\n",
    "Excel's separator line": "sep=;\n" + rows(";"),
    "decimal points": rows(",", "{}.0"),
    "decimal commas": rows(";", "{},00"),
    "numpy.savetxt": rows(" ", "{}.000000000000000000e+00"),
    "a printed array": "[" + rows(" ", "{}.", "[{row}]", "\n ") + "]",
    "pandas": ",0,1,2,3,4,5,6,7,8,9\n" + rows(",", line="{y},{row}"),
    "a printed data frame": "   0  1  2  3  4  5  6  7  8  9\n" + rows("  ", line="{y}  {row}"),
    "R": ",".join(['""', *(f'"V{x}"' for x in range(1, 11))])
    + "\n"
    + rows(",", line='"{n}",{row}'),
    "lettered columns": "\tA\tB\tC\tD\tE\tF\tG\tH\tI\tJ\n" + rows("\t", line="{n}\t{row}"),
    "lettered rows": rows(" ", line="{a} {row}"),
    "numbered lines": rows("", line="Row {n}: {row}"),
    "Markdown table": "|" + " |" * 10 + "\n|" + "---|" * 10 + "\n" + rows(" | ", line="| {row} |"),
    "box drawing": rows("│", line="│{row}│", end="\n├─┼─┤\n"),
    "code fence": f"```text\n{BARE}```\n",
    "JSON": json.dumps(NUMBERS),
    "indented JSON": json.dumps(NUMBERS, indent=2),
    "JSON strings": json.dumps(GRID),
    "JSON object": json.dumps({"width": 10, "grid": NUMBERS}, separators=",:"),
    "YAML": "grid:\n" + rows("", line='  - "{row}"'),
    "Python": "MAZE = [\n" + rows(", ", line="    [{row}],  # row {y}") + "\n]\n",
    "C": "int maze[6][10] = {\n" + rows(",", line="  {{{row}}}, // 1 is a wall") + "\n};\n",
    "MATLAB": "[" + rows(" ", end="; ") + "]",
    "line ends lost in a chat": " ".join(GRID),
    "escaped line ends": "\\n".join(GRID),
    "its size first": "10 6\n" + BARE,
    "its size as 10x6": "10x6\n" + BARE,
    "a dated export": "Exported,2021-12-10 10:20:01\n" + rows(","),
    "a key below": BARE + "\n0 = path, 1 = wall, 2 = goal\n",
    "a comment among the rows": with_row(2, f"# the tricky bit\n{GRID[2]}"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_to_write_a_grid_gives_the_same_layout(way):
    assert read_layout(SAVED_AS[way].encode()).layout == Layout(GRID)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_every_encoding_gives_the_same_layout_and_title(encoding):
    read = read_layout(("Zoë’s café\r\n" + rows("\t")).encode(encoding))
    assert (read.title, read.grid) == ("Zoë’s café", GRID)


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "cp1251", "koi8-r"])
def test_a_title_in_a_regional_encoding_does_not_spoil_the_grid(encoding):
    assert read_layout(f"Лабиринт\n{BARE}".encode(encoding)).grid == GRID


@pytest.mark.parametrize(
    "workbook",
    [
        lambda: xlsx([["Garden"], [], *([None, *row] for row in NUMBERS)]),
        lambda: xlsx([["Only notes"]], [["Garden"], *([row] for row in GRID)]),
        lambda: ods([["Garden"], *NUMBERS]),
    ],
)
def test_workbooks_are_read(workbook):
    read = read_layout(workbook())
    assert (read.title, read.grid) == ("Garden", GRID)


@pytest.mark.parametrize(
    ("header", "title", "step_limit"),
    [
        ("", "", 20),
        ("Maze 1", "Maze 1", 20),
        ("Level 2 - 2021", "Level 2 - 2021", 20),
        ("# The long way #\n=====", "The long way", 20),
        ("20 steps to freedom", "20 steps to freedom", 20),
        ("Garden,,,,,,,,,", "Garden", 20),
        ("title: 101", "101", 20),
        ("Garden\nstep_limit: 30", "Garden", 30),
        ("# Step limit = 30", "", 30),
        ("Name;Garden;;\nMax steps;30;;", "Garden", 30),
        ("steps 12", "", 12),
        ("# Exported: 2024-08-26\n# Source: Ann\nstep_limit: 30,Remarks", "", 30),
    ],
)
def test_a_header_may_give_a_title_and_a_step_limit(header, title, step_limit):
    read = read_layout(f"{header}\n{BARE}".encode())
    assert (read.title, read.grid, read.step_limit) == (title, GRID, step_limit)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_object_may_give_them_too(indent):
    document = {"title": "Garden", "grid": GRID, "step_limit": 33}
    read = read_layout(json.dumps(document, indent=indent).encode())
    assert (read.title, read.grid, read.step_limit) == ("Garden", GRID, 33)


@pytest.mark.parametrize(
    ("header", "start"),
    [
        ("fixed_start: 2, 1", (2, 1)),
        ("Fixed start;2;1;;", (2, 1)),
        ('"fixed_start": [\n  2,\n  1\n],', (2, 1)),
        ("start: 3, 1", None),
        ("A fixed start", None),
    ],
)
def test_only_a_fixed_start_is_read_as_one(header, start):
    assert read_layout(f"{header}\n{BARE}".encode()).layout == Layout(GRID, start=start)


REFUSALS = [
    ("fixed_start: left\n" + BARE, "Give one start, as"),
    ("fixed_start: 1, 1\nfixed_start: 2, 1\n" + BARE, "Give one start"),
    (with_row(2, "111010110"), "Line 3: The length of this row is 9, and that of most is 10"),
    (with_row(1, "100001"), "Line 2: .* drops a row’s leading zeros"),
    (with_row(0, "111111111l"), "Line 1: Square 10 is “l”"),
    (with_row(5, "11111O1111"), "Line 6: Square 6 is “O”"),
    (with_row(3, "1000301001"), "Line 4: Square 5 is “3”"),
    (with_row(3, "1,0,0,0,-1,0,1,0,0,1", rows(",")), "Line 4: Square 5 is “-1”"),
    (with_row(3, "1,0,0,0,0.5,0,1,0,0,1", rows(",")), "Line 4: Square 5 is “0.5”"),
    (with_row(3, "1,0,,0,0,0,1,0,0,1", rows(",")), "Line 4: Square 3 is empty"),
    (with_row(3, ",1,0,0,0,0,0,1,0,0,1", rows(",")), "Line 4: Square 1 is empty"),
    ("1,0,,1,1,1\n" * 5, "Line 1: Square 3 is empty"),
    (with_row(0, "1.11111E+09"), "Line 1: A spreadsheet has rounded this row"),
    ("101\n" + BARE, "Line 1: .* if this is a title"),
    (BARE + "\nAnother\n" + BARE, "Line 8: “Another” is in the middle of the grid"),
    (BARE + "\n\n" + BARE, "Line 9: A second grid seems to begin here"),
    ("".join(GRID), "Line 1: The squares are all in one row"),
    ("1111\n1021\n1001\n1111\n", "Line 1: The grid is 4 wide and 4 high. Each side must be 5 to"),
    (("1" * 102 + "\n") * 5, "The grid is 102 wide and 5 high"),
    ("steps: many\n" + BARE, "Line 1: The step limit is “many”"),
    ("steps: 0\n" + BARE, "Line 1: The step limit is “0”"),
    ("steps: 30\nlimit: 40\n" + BARE, "Line 2: This is a second step limit"),
    ("#####\n#...#\n#####\n", "Line 1: The grid is 5 wide and 3 high"),
    ("Dear Ann,\nhere is my maze\n", "There is no maze here. Write 5 or more rows"),
    (" \n", "The file is empty"),
    ("{\\rtf1\\ansi " + BARE, "RTF format"),
    ("1\n" * 2001, "too long for a maze"),
    ("1" * (MAX_FILE_BYTES + 1), "over the limit of 1,000,000 bytes"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_what_is_unclear_is_refused_with_the_line_and_the_cause(text, message):
    with pytest.raises(RefusedError, match=message):
        read_layout(text.encode())


@pytest.mark.parametrize(
    ("workbook", "message"),
    [
        (lambda: zipped("content.xml", " " * 3_000_000), "Unpacked, the workbook is over"),
        (lambda: zipped("word/document.xml", BARE), "not a workbook that can be read"),
        (lambda: zipped("content.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "not a work"),
        (lambda: xlsx(NUMBERS)[:-40], "not a workbook that can be read"),
        (lambda: xlsx(NUMBERS, NUMBERS), "Sheets 1 and 2 both hold a grid"),
    ],
)
def test_other_archives_are_refused(workbook, message):
    with pytest.raises(RefusedError, match=message):
        read_layout(workbook())


def test_only_a_step_limit_that_is_not_the_default_makes_a_header():
    assert write_layout(Layout(GRID)) == BARE
    assert write_layout(Layout(GRID, 35)) == f"step_limit: 35\n{BARE}"


@st.composite
def layouts(draw):
    width = draw(st.integers(5, 40))
    row = st.integers(0, 2**width - 1).map(lambda bits: f"{bits:0{width}b}")
    grid = draw(st.lists(row, min_size=5, max_size=40))
    x, y = draw(st.integers(0, width - 1)), draw(st.integers(0, len(grid) - 1))
    grid[y] = grid[y][:x] + "2" + grid[y][x + 1 :]
    start = draw(st.none() | st.tuples(st.integers(0, width - 1), st.integers(0, len(grid) - 1)))
    return Layout(tuple(grid), draw(st.just(20) | st.integers(1, 999)), start)


@quickly
@given(layouts(), st.sampled_from(["", " ", ",", ";", "\t"]))
def test_export_then_import_gives_the_same_layout(layout, between):
    lines = write_layout(layout).splitlines()
    text = "\n".join(between.join(line) if line.isdigit() else line for line in lines)
    assert read_layout(text.encode()).layout == layout


PIECES = st.sampled_from([*GRID, *"012,; \t|\n\n\n[]\"'#.e+A", "steps:", "title:", "1: ", "\0"])


@settings(quickly, max_examples=300)
@given(
    st.binary() | st.lists(PIECES | st.text(max_size=2), max_size=40).map("".join).map(str.encode)
)
def test_any_bytes_are_read_or_refused(content):
    with suppress(RefusedError):
        layout = read_layout(content).layout
        assert read_layout(write_layout(layout).encode()).layout == layout


@settings(quickly, max_examples=300)
@given(st.sampled_from(["", ",", "\t", " "]), st.integers(0, 59), st.sampled_from("3579Oolx?"))
def test_a_slip_in_any_square_is_refused_on_its_line(between, index, slip):
    y, x = divmod(index, 10)
    row = between.join(GRID[y][:x] + slip + GRID[y][x + 1 :])
    with pytest.raises(RefusedError, match=f"^Line {y + 1}: "):
        read_layout(with_row(y, row, rows(between)).encode())
