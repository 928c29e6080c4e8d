"""A workbook is read whole or refused, and never at any price."""

import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from games.designs.formats import spreadsheet, workbook_reader
from games.designs.formats.layouts import read_layout
from games.designs.formats.text import RefusedError
from tests.games.designs.formats.workbooks import NAMESPACE, ods, xlsx, zipped

LARGEST = ("1" * 101, *["1" + "0" * 99 + "1"] * 98, "1" + "0" * 98 + "21", "1" * 101)
SMALL = [[1] * 5, [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 0, 2, 1], [1] * 5]
BOOK = "xl/workbook.xml"


@pytest.mark.parametrize(("save", "empty"), [(xlsx, None), (ods, "")])
def test_the_largest_maze_is_read_whole_wherever_it_starts(save, empty):
    rows = [[empty]] * 40 + [[empty] * 40 + [int(square) for square in row] for row in LARGEST]
    assert read_layout(save(rows)).grid == LARGEST


def test_a_maze_on_a_late_sheet_is_found():
    assert len(read_layout(xlsx(*[[["notes"]]] * 12, SMALL)).grid) == 5


def with_false_size(name, method):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        archive.writestr(name, b" " * 3_000_000)
        archive.getinfo(name).file_size = 1000
    return file.getvalue()


def with_one_sheet_listed(times):
    with ZipFile(BytesIO(xlsx(SMALL))) as plain, ZipFile(file := BytesIO(), "w") as archive:
        for name in plain.namelist():
            content = plain.read(name)
            if name == BOOK:
                content = re.sub(rb"<sheet [^>]*>", lambda found: found[0] * times, content)
            archive.writestr(name, content)
    return file.getvalue()


def in_cells(content, depth=1):
    names = f'xmlns:t="{NAMESPACE}:table:1.0" xmlns:x="{NAMESPACE}:text:1.0"'
    opening = "<t:table><t:table-row><t:table-cell><x:p>" * depth
    closing = "</x:p></t:table-cell></t:table-row></t:table>" * depth
    return zipped("content.xml", f"<d {names}>{opening}{content}{closing}</d>")


@pytest.mark.parametrize(
    ("workbook", "message"),
    [
        (lambda: with_false_size("content.xml", ZIP_BZIP2), "not a workbook"),
        (lambda: with_false_size("[Content_Types].xml", ZIP_DEFLATED), "not a workbook"),
        (lambda: in_cells("1", depth=140), "not a workbook"),
        (lambda: in_cells('<x:s x:c="500"/>' * 10_000), "too much to read"),
        (lambda: with_one_sheet_listed(5000), "over 50 sheets"),
        (lambda: ods([[""]] * 1998 + SMALL), "past row 2000"),
        (lambda: ods([[""] * 998 + row for row in SMALL]), "column 1000"),
    ],
)
def test_what_is_past_a_limit_is_refused_by_name(workbook, message):
    with pytest.raises(RefusedError, match=message):
        read_layout(workbook())


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(spreadsheet, "PATIENCE_S", 0)
    with pytest.raises(RefusedError, match="too much to read"):
        read_layout(ods(SMALL))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has both caps.")
@pytest.mark.parametrize(
    ("work", "status", "answer"),
    [("bytes(400 * 2**20) and []", 0, b'"work"'), ("sum(range(10**12))", -9, b"")],
    ids=["memory", "cpu"],
)
def test_the_reader_is_held_to_its_caps(work, status, answer):
    # The other limits stop every known workbook sooner, so the work is put in its place.
    script = (
        f"from runpy import run_path; main = run_path({workbook_reader.__file__!r})['main'];"
        f"main.__globals__.update(MAX_CPU_S=1, read=lambda content: {work}); main()"
    )
    child = subprocess.run(
        [sys.executable, "-c", script], input=b"", capture_output=True, timeout=30, check=False
    )
    assert (child.returncode, child.stdout) == (status, answer)
