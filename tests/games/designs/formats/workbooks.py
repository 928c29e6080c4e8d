"""Workbooks as spreadsheet programs save them."""

from io import BytesIO
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

NAMESPACE = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(*sheets):
    workbook, file = Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def zipped(name, content):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def ods(rows, comment=None):
    """With runs of equal cells, and the empty rest of the sheet, written as repeats."""

    note = f"<o:annotation><x:p>{comment}</x:p></o:annotation>" if comment else ""

    def cells(values, repeats):
        return f'<t:table-cell t:number-columns-repeated="{repeats}">{values}</t:table-cell>'

    def row_of(values):
        runs = [
            cells(f"{note}<x:p>{value}</x:p>", len(list(run))) for value, run in groupby(values)
        ]
        return f"<t:table-row>{''.join(runs)}{cells('', 16000)}</t:table-row>"

    rest = f'<t:table-row t:number-rows-repeated="1048000">{cells("", 16384)}</t:table-row>'
    return zipped(
        "content.xml",
        f'<document xmlns:t="{NAMESPACE}:table:1.0" xmlns:x="{NAMESPACE}:text:1.0" '
        f'xmlns:o="{NAMESPACE}:office:1.0">'
        f"<t:table>{''.join(map(row_of, rows))}{rest}</t:table></document>",
    )
