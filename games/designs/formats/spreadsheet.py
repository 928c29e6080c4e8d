"""The sheet of an Excel or OpenDocument workbook that holds a grid, as tab-separated text."""

import json
import re
import subprocess
import sys
from typing import Final

from django.utils.translation import gettext as _

from games.designs.formats import workbook_reader as reader
from games.designs.formats.text import RefusedError, check_size
from games.rules.maze.checks import MIN_SIDE

SIGNATURE: Final = b"PK\x03\x04"
PATIENCE_S: Final = 20  # for a busy machine, and for Windows, where the reader has no other cap
_GRID_ROW: Final = re.compile(r"(?i)(?:(?:[012]|true|false)\t?){5}|^\s*[#%@X█].*[#%@X█]")
_SETTING: Final = re.compile(r"(?i)step[ _]?limit|fixed[ _]start")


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
    return "\n".join([*main, *filter(_SETTING.search, others)])


def _read_sheets(content: bytes) -> list[list[str]]:
    command = [sys.executable, "-P", reader.__file__]
    try:
        child = subprocess.run(
            command, input=content, capture_output=True, timeout=PATIENCE_S, check=True
        )
    except subprocess.SubprocessError as error:  # it was stopped at a cap
        raise RefusedError(_cause("work")) from error
    answer: list[list[str]] | str = json.loads(child.stdout)
    if isinstance(answer, str):
        raise RefusedError(_cause(answer))
    return answer


def _cause(fault: str) -> str:
    causes = {
        "unreadable": _("This is not a workbook that can be read. Save it as .xlsx, .ods or CSV."),
        "unpacked": _("Unpacked, the workbook is over {MAX_UNPACKED_BYTES:,} bytes."),
        "sheets": _("The workbook has over {MAX_SHEETS} sheets. Save the maze as CSV."),
        "cells": _("A sheet goes on past row {MAX_ROWS} or column {MAX_COLUMNS}."),
        "work": _("The workbook is too much to read. Save the maze as CSV."),
    }
    return causes[fault].format_map(vars(reader))
