"""The sheet of an Excel or OpenDocument workbook that holds a grid, as tab-separated text."""

import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain, islice, repeat
from typing import Final
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from games.designs.formats.text import MAX_FILE_BYTES, RefusedError, check_size
from games.rules.maze.checks import MIN_SIDE

SIGNATURE: Final = b"PK\x03\x04"
MAX_UNPACKED_BYTES: Final = 2 * MAX_FILE_BYTES
MAX_CELL_LENGTH: Final = 500
MAX_SHEETS: Final = 10
WINDOW: Final = 128  # the rows and columns that are read
_TABLE: Final = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT: Final = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_GRID_ROW: Final = re.compile(r"(?i)(?:(?:[012]|true|false)\t?){5}|^\s*[#%@X█].*[#%@X█]")
_STEP_LIMIT: Final = re.compile(r"(?i)step[ _]?limit")

Sheet = Iterable[list[str]]


def sheet_text(content: bytes) -> str:
    check_size(content)
    sheets = _read_sheets(content)
    grids = [
        (number, lines)
        for number, lines in enumerate(sheets, 1)
        if sum(bool(_GRID_ROW.search(line)) for line in lines) >= MIN_SIDE
    ]
    if len(grids) > 1:
        cause = _("Sheets {one} and {other} both hold a grid. Keep one, or save it as CSV.")
        raise RefusedError(cause.format(one=grids[0][0], other=grids[1][0]))
    main = grids[0][1] if grids else next(iter(sheets), [])
    others = (line for lines in sheets if lines is not main for line in lines)
    return "\n".join([*main, *filter(_STEP_LIMIT.search, others)])


def _read_sheets(content: bytes) -> list[list[str]]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                cause = _("Unpacked, the workbook is over the limit of {size:,} bytes.")
                raise RefusedError(cause.format(size=MAX_UNPACKED_BYTES))
            is_open_document = "content.xml" in archive.namelist()
            sheets = _open_document_sheets(archive) if is_open_document else _excel_sheets(content)
            return [
                ["\t".join(row) for row in islice(sheet, WINDOW)]
                for sheet in islice(sheets, MAX_SHEETS)
            ]
    except RefusedError:
        raise
    except Exception as error:  # the readers of ZIP, XML and Excel raise nearly anything
        cause = _("This is not a workbook that can be read. Save it as .xlsx, .ods or CSV.")
        raise RefusedError(cause) from error


def _cell_text(value: object) -> str:
    return "" if value is None else re.sub(r"\s", " ", str(value)[:MAX_CELL_LENGTH])


def _excel_sheets(content: bytes) -> Iterator[Sheet]:
    # Imported late: loading it takes longer than most commands run.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        workbook = load_workbook(BytesIO(content), read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        rows = sheet.iter_rows(1, WINDOW, 1, WINDOW, values_only=True)
        yield ([_cell_text(value) for value in row] for row in rows)


def _open_document_sheets(archive: ZipFile) -> Iterator[Sheet]:
    with archive.open("content.xml") as member:
        document = fromstring(member.read(MAX_UNPACKED_BYTES))
    return map(_open_document_rows, document.iter(f"{_TABLE}table"))


def _open_document_rows(sheet: Element) -> Sheet:
    for row in sheet.iter(f"{_TABLE}table-row"):
        cells = (repeat(_cell_text(_paragraphs(c)), _repeats(c, "columns")) for c in row)
        yield from repeat(list(islice(chain.from_iterable(cells), WINDOW)), _repeats(row, "rows"))


def _paragraphs(cell: Element) -> str:
    """Only the cell's own: a comment's lie deeper, in an annotation."""
    for spaces in cell.iter(f"{_TEXT}s"):
        spaces.text = " " * min(int(spaces.get(f"{_TEXT}c", "1")), MAX_CELL_LENGTH)
    return " ".join("".join(each.itertext()) for each in cell.findall(f"{_TEXT}p"))


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}-repeated", "1"))
