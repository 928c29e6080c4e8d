"""The first sheet of an Excel or OpenDocument workbook, as tab-separated text."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice, repeat
from typing import Final
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from games.formats.text import MAX_FILE_BYTES, RefusedError, check_size, tidy_name

SIGNATURE: Final = b"PK\x03\x04"
MAX_UNPACKED_BYTES: Final = 2 * MAX_FILE_BYTES
MAX_CELL_LENGTH: Final = 200
WINDOW: Final = 200  # the rows and columns that are read
_TABLE: Final = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def sheet_text(content: bytes) -> str:
    check_size(content)
    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                cause = _("Unpacked, the workbook is over the limit of {size:,} bytes.")
                raise RefusedError(cause.format(size=MAX_UNPACKED_BYTES))
            is_open_document = "content.xml" in archive.namelist()
            rows = _open_document_rows(archive) if is_open_document else _excel_rows(content)
            return "\n".join("\t".join(row) for row in islice(rows, WINDOW))
    except RefusedError:
        raise
    except Exception as error:  # the readers of ZIP, XML and Excel raise nearly anything
        cause = _("This is not a workbook that can be read. Save it as .xlsx, .ods or CSV.")
        raise RefusedError(cause) from error


def _cell_text(value: object) -> str:
    return "" if value is None else tidy_name(str(value)[:MAX_CELL_LENGTH])


def _excel_rows(content: bytes) -> Iterator[list[str]]:
    # Imported late: loading it takes longer than most commands run.
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        sheet = load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets[0]
    for row in sheet.iter_rows(1, WINDOW, 1, WINDOW, values_only=True):
        yield [_cell_text(value) for value in row]


def _open_document_rows(archive: ZipFile) -> Iterator[list[str]]:
    with archive.open("content.xml") as member:
        sheet = next(fromstring(member.read(MAX_UNPACKED_BYTES)).iter(f"{_TABLE}table"))
    for row in sheet.iter(f"{_TABLE}table-row"):
        cells = (repeat(_cell_text("".join(c.itertext())), _repeats(c, "columns")) for c in row)
        yield from repeat(list(islice(chain.from_iterable(cells), WINDOW)), _repeats(row, "rows"))


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}-repeated", "1"))
