"""Rows as a download that opens right in any Excel, and in which no name runs as a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any, Final

from django.http import HttpResponse

Rows = Iterable[Sequence[Any]]

# A spreadsheet runs a cell that starts with one of these. Names may start with + - and @.
FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_csv(rows: Rows) -> bytes:
    """Excel needs the byte-order mark to take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def as_xlsx(rows: Rows) -> bytes:
    """For people: in many languages Excel splits a CSV at semicolons, and not at commas."""
    # Imported late: loading it takes longer than most commands run.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook, file = Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for row in rows:
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl would take "=1+1" for a formula
        sheet.append(cells)
    workbook.save(file)
    return file.getvalue()


FORMATS: Final = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def download(rows: Rows, name: str, extension: str) -> HttpResponse:
    write, content_type = FORMATS[extension]
    headers = {"Content-Disposition": f'attachment; filename="{name}.{extension}"'}
    return HttpResponse(write(rows), content_type, headers=headers)
