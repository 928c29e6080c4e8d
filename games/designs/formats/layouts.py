"""A layout's file: rows of 0, 1 and 2, perhaps under a title and a step limit."""

import re
from typing import Annotated, Final

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.designs.formats import spreadsheet
from games.designs.formats.grid import find_grid, is_heading
from games.designs.formats.lines import Line, split_lines
from games.designs.formats.text import MAX_TITLE_LENGTH, RefusedError, decode, excerpt, tidy_name
from games.rules.maze.checks import MAX_SIDE, MAX_STEP_LIMIT, MIN_SIDE
from games.rules.maze.layout import STEP_LIMIT, Layout

# Room for the largest grid with one number on each line, or with each written out by NumPy.
MAX_LINES: Final = 2000
MAX_CHARACTERS: Final = 100_000
MAX_LINE_LENGTH: Final = 20_000

_STEP_LIMIT: Final = re.compile(
    r"(?i)\W*(?:(?:max\w{0,4}[ _-]?)?(?:step|move)s?(?:[ _-]?lim\w*)?|limit)\b"
    r"""["' ]*(?:[:=,;\t]|(?= \d)|(?<= )(?=\d))(.*)"""
)
_TITLE: Final = re.compile(r"""(?i)\W*(?:title|name)["' ]*[:=,;\t](.*)""")
_NOT_A_TITLE: Final = re.compile(r"[=\[\]{}<]|```|~~~|^\W*\w+\W*:\W*$|^[\W\dx×]*$")
_DECORATION: Final = " \t,;|#/*=-\"'`"

Row = Annotated[str, Meta(pattern=r"^[012]+\Z", min_length=MIN_SIDE, max_length=MAX_SIDE)]


class TitledLayout(Struct, frozen=True, forbid_unknown_fields=True):
    """A layout as it is drawn and filed. The title is empty if a file has none."""

    title: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)]
    grid: Annotated[tuple[Row, ...], Meta(min_length=MIN_SIDE, max_length=MAX_SIDE)]
    step_limit: Annotated[int, Meta(ge=1, le=MAX_STEP_LIMIT)] = STEP_LIMIT

    def __post_init__(self) -> None:
        if len(set(map(len, self.grid))) > 1:
            raise ValueError(_("The rows differ in length"))

    @property
    def layout(self) -> Layout:
        return Layout(self.grid, self.step_limit)


def write_layout(layout: Layout) -> str:
    header = [] if layout.step_limit == STEP_LIMIT else [f"step_limit: {layout.step_limit}"]
    return "\n".join([*header, *layout.grid, ""])


def read_layout(content: bytes) -> TitledLayout:
    """Does not check that the layout can be played."""
    is_workbook = content.startswith(spreadsheet.SIGNATURE)
    text = spreadsheet.sheet_text(content) if is_workbook else decode(content)
    texts = [line.rstrip() for line in text.rstrip().split("\n")]
    _refuse_too_long(texts)
    lines = list(split_lines("\n".join(texts)))
    grid, notes = find_grid([line for line in lines if not _is_setting(line)])
    return TitledLayout(_title(lines, notes), grid, _step_limit(lines))


def _refuse_too_long(texts: list[str]) -> None:
    lengths = [len(text) for text in texts]
    if len(texts) > MAX_LINES or sum(lengths) > MAX_CHARACTERS or max(lengths) > MAX_LINE_LENGTH:
        cause = _(
            "This is too long for a layout. The limits are {lines:,} lines, "
            "{characters:,} characters, and {length:,} characters on a line."
        )
        limits = {"lines": MAX_LINES, "characters": MAX_CHARACTERS, "length": MAX_LINE_LENGTH}
        raise RefusedError(cause.format(**limits))


def _is_setting(line: Line) -> bool:
    return bool(_STEP_LIMIT.match(line.text) or _TITLE.match(line.text))


def _step_limit(lines: list[Line]) -> int:
    limit = None
    for line in lines:
        if not (found := _STEP_LIMIT.match(line.text)):
            continue
        number = re.fullmatch(r"""[\s,;"']*(\d{1,3})(?:[.,]0+)?(?: ?steps)?\W*""", found[1])
        if not number or not 1 <= int(number[1]) <= MAX_STEP_LIMIT:
            cause = _("The step limit is “{text}”. Write a whole number from 1 to {most}.")
            text = excerpt(found[1].strip(",;"))
            raise RefusedError(cause.format(text=text, most=MAX_STEP_LIMIT), line.number)
        if limit not in (None, int(number[1])):
            raise RefusedError(_("This is a second step limit. Keep one."), line.number)
        limit = int(number[1])
    return limit or STEP_LIMIT


def _title(lines: list[Line], notes: list[Line]) -> str:
    named = [found[1].rstrip(" }") for line in lines if (found := _TITLE.match(line.text))]
    unnamed = [
        line.text
        for line in notes
        if not is_heading(line) and not _NOT_A_TITLE.search(line.text.strip(" =\t,;")[:200])
        if not line.text.lower().startswith("sep=")
    ]
    title = next(iter(named + unnamed), "")
    return tidy_name(title.strip(_DECORATION))[:MAX_TITLE_LENGTH].strip()
