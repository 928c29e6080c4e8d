"""The child process: a workbook on standard input, and its sheets' lines as JSON on the output.

A small archive can unfold into nearly anything, so it is read apart from the site, under caps.
The file is run as a script, and imports nothing of the site's.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import repeat
from typing import Final
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml.ElementTree import fromstring

MAX_UNPACKED_BYTES: Final = 2_000_000
MAX_SHEETS: Final = 50
MAX_ROWS: Final = 2000
MAX_COLUMNS: Final = 1000
MAX_CHARACTERS: Final = 1_000_000
MAX_MEMORY_BYTES: Final = 300 * 2**20
MAX_CPU_S: Final = 5
_TABLE: Final = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT: Final = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

Sheet = Iterable[tuple[str, int]]  # each row's line, and how many rows in a run are like it


class OverLimitError(Exception):
    """Its argument names the limit, for `spreadsheet` to put in words."""


def read(content: bytes) -> list[list[str]]:
    members = _unpack(content)
    sheets = _open_document(members["content.xml"]) if "content.xml" in members else _excel(members)
    found: list[list[str]] = []
    characters = 0
    for sheet in sheets:
        _check(len(found) < MAX_SHEETS, "sheets")
        lines: list[str] = []
        row = 0
        for line, repeats in sheet:
            if line:  # the empty rest of a sheet may be a million rows
                characters += len(line) * repeats
                _check(row + repeats <= MAX_ROWS, "cells")
                _check(characters <= MAX_CHARACTERS, "work")
                lines += [*repeat("", row - len(lines)), *repeat(line, repeats)]
            row += repeats
        found.append(lines)
    return found


def _check(is_within: bool, limit: str) -> None:
    if not is_within:
        raise OverLimitError(limit)


def _unpack(content: bytes) -> dict[str, bytes]:
    """Reads no more than the archive's directory declares, since that may be a lie."""
    with ZipFile(BytesIO(content)) as archive:
        listed = archive.infolist()
        _check(sum(each.file_size for each in listed) <= MAX_UNPACKED_BYTES, "unpacked")
        # Python unpacks the other methods with no bound, and no spreadsheet uses them.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in listed):
            raise BadZipFile
        return {each.filename: archive.open(each).read(each.file_size) for each in listed}


def _line(cells: Iterable[tuple[str, int]]) -> str:
    """From each cell's text, and how many cells in a run are like it."""
    texts: list[str] = []
    column = length = 0
    for text, repeats in cells:
        if text:
            length += len(text) * repeats
            _check(column + repeats <= MAX_COLUMNS, "cells")
            _check(length <= MAX_CHARACTERS, "work")
            texts += [*repeat("", column - len(texts)), *repeat(re.sub(r"\s", " ", text), repeats)]
        column += repeats
    return "\t".join(texts)


def _excel(members: dict[str, bytes]) -> Iterator[Sheet]:
    from openpyxl import load_workbook  # slow, and not needed for OpenDocument

    # Counted first, because openpyxl looks into every sheet as it opens the workbook.
    listed = re.findall(rb"[<:]sheet\s", members.get("xl/workbook.xml", b""))
    _check(len(listed) <= MAX_SHEETS, "sheets")
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # programs misstate them
        yield (
            (_line(("" if value is None else str(value), 1) for value in row), 1)
            for row in sheet.values
        )


def _open_document(content: bytes) -> Iterator[Sheet]:
    for sheet in fromstring(content).iter(f"{_TABLE}table"):
        if sheet.find(f".//{_TABLE}table") is not None:  # as in a text document
            raise BadZipFile
        yield (
            (_line((_text(cell), _repeats(cell, "columns")) for cell in row), _repeats(row, "rows"))
            for row in sheet.iter(f"{_TABLE}table-row")
        )


def _text(cell: Element) -> str:
    """Only the cell's own: a comment's paragraphs lie deeper, in an annotation."""
    runs = {each: max(0, int(each.get(f"{_TEXT}c", "1"))) for each in cell.iter(f"{_TEXT}s")}
    _check(sum(runs.values()) <= MAX_CHARACTERS, "work")
    for spaces, count in runs.items():
        spaces.text = " " * count
    return " ".join("".join(each.itertext()) for each in cell.findall(f"{_TEXT}p"))


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", "1")))


def main() -> None:
    # openpyxl loads NumPy if it is there, which reserves memory for every core.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    if sys.platform != "win32":
        import resource

        for kind, cap in (resource.RLIMIT_CPU, MAX_CPU_S), (resource.RLIMIT_DATA, MAX_MEMORY_BYTES):
            with suppress(ValueError):  # it is lower already, or this system has no such cap
                resource.setrlimit(kind, (cap, cap))
    answer: list[list[str]] | str
    try:
        answer = read(sys.stdin.buffer.read())
    except OverLimitError as limit:
        answer = str(limit)
    except MemoryError:
        answer = "work"
    except Exception:  # the readers of ZIP, XML and Excel raise nearly anything
        answer = "unreadable"
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
