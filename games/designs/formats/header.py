"""The title, step limit and start that a layout's file may give. No title comes from code."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Final

from django.utils.translation import gettext as _

from games.designs.formats.grid import is_heading
from games.designs.formats.lines import Line
from games.designs.formats.symbols import stated_key
from games.designs.formats.text import MAX_TITLE_LENGTH, RefusedError, excerpt, tidy_name
from games.rules.grid import Point
from games.rules.maze.checks import MAX_SIDE, MAX_STEP_LIMIT
from games.rules.maze.layout import STEP_LIMIT

_STEP_LIMIT: Final = re.compile(
    r"(?i)\W*(?:(?:max\w{0,4}[ _-]?)?(?:step|move)s?(?:[ _.-]?lim[a-z]*)?|limit)(?: ?\(\w+\))?"
    r"""["' ]*(?:[:=,;\t]|(?= \d)|(?<= )(?=\d)|[_.]+(?=\d)|(?<=limit)$)(.*)"""
)
_NUMBER: Final = re.compile(r"""[\s,;"']*(\d{1,4})(?:[.,]0+)?(?: ?steps)?(?:\W*|[,;\t]+\D*)""")
# Not plain "start", which other programs write with the row first, and which is left unread.
_START: Final = re.compile(r"(?i)fixed[ _]start(?:\W{1,20}(\d{1,3})\W{1,20}(\d{1,3})\b|\W?[:=])")
_PLAIN: Final = re.compile(rf"(?i)\W*step[ _]?limit\W{{1,9}}{_NUMBER.pattern}")
_TITLE: Final = re.compile(r"""(?i)\W*(?:title|name)["' ]*[:=,;\t](.*)""")
_NOT_A_TITLE: Final = re.compile(
    r"[=\[\]{}<]|```|~~~|^\W*\w+\W*:\W*$|^[\W\dx×]*$|^\W+\w\W+$|\d{4}-\d\d-\d\d"
    r"|^(?:type \w+|map|sep|(?i:key|legend)|\W*(?i:source|author|date|exported): .*"
    r"|(?i:height|width|rows|col(?:umn)?s|size)\W+\d.*)$"
)
_CODE: Final = re.compile(
    r"^\s*(?:import [\w.{*]+(?:$|[;,]| as | from )|from \S+ import |#include|#define|#!|<\?php)"
    r"""|\w\]? {0,9}(?::?=|<-) {0,9}[\[{("'`]|\w\(|[{}]|[a-z].{0,80}[\[(]$|\w =$"""
    r"|^(?:const|let|var|int|final|static|#define) .{1,80}="
)
_COMMENT_OR_JSON: Final = re.compile(r"""[\s{,]*(?:#|//|/?\*|--|"\w+" *:)""")
_DECORATION: Final = " \t,;|#/*=-\"'`"


def is_code(lines: Sequence[Line]) -> bool:
    texts = (line.text for line in lines if not line.text.lower().startswith("title: "))
    return any(re.search("[A-Za-z]", text) and _CODE.search(text) for text in texts)


def take_start(text: str) -> tuple[str, Point | None]:
    """The text without its fixed start, and that square."""
    starts = {(int(x or MAX_SIDE), int(y or 0)) for x, y in _START.findall(text)}
    if len(starts) > 1 or any(max(start) >= MAX_SIDE for start in starts):
        raise RefusedError(_("Give one start, as “fixed_start: column, row”. Count from 0."))
    return _START.sub("", text), next(iter(starts), None)


def take_settings(lines: Sequence[Line], *, in_code: bool) -> tuple[str, int, list[Line]]:
    """The title that a `title:` line gives, the step limit, and the other lines."""
    titles, limit, others = [], None, []
    for line in _with_values_below(lines):
        # A program's variables are its own, unless one is plainly a step limit.
        is_typed = line is lines[0] and line.text.lower().startswith("title: ")
        is_meant = not in_code or is_typed or _COMMENT_OR_JSON.match(line.text)
        if is_meant and (found := _TITLE.match(line.text)):
            titles.append(_tidy(_value(found[1])))
        elif (found := _STEP_LIMIT.match(line.text)) and (is_meant or _PLAIN.fullmatch(found[0])):
            limit = _step_limit(found[1], line.number, limit)
        else:
            others.append(line)
    return next(iter(titles), ""), limit or STEP_LIMIT, others


def _value(text: str) -> str:
    """As JSON or YAML would read it."""
    text = text.strip(" ,}")
    with suppress(ValueError):
        if text.startswith('"') or text == "null":
            return json.loads(text) or ""
    return text.partition(" # ")[0]


def _with_values_below(lines: Sequence[Line]) -> list[Line]:
    """A spreadsheet may have the label in one row, and its number in the next."""
    joined = list(lines[:1])
    for above, line in pairwise(lines):
        label = _STEP_LIMIT.match(above.text)
        if label and not label[1].strip(_DECORATION) and _NUMBER.fullmatch(line.text):
            joined[-1] = above._replace(text=f"step_limit: {line.text}")
        else:
            joined.append(line)
    return joined


def _step_limit(text: str, line: int, earlier: int | None) -> int:
    number = _NUMBER.fullmatch(text)
    if not number or not 1 <= int(number[1]) <= MAX_STEP_LIMIT:
        cause = _("The step limit is “{text}”. Write a whole number from 1 to {most}.")
        raise RefusedError(cause.format(text=excerpt(text.strip(",;")), most=MAX_STEP_LIMIT), line)
    if earlier not in (None, int(number[1])):
        raise RefusedError(_("This is a second step limit. Keep one."), line)
    return int(number[1])


def title_among(notes: Sequence[Line]) -> str:
    """The first line outside the grid that is only words."""
    for line in notes:
        text = line.text.strip(" =\t,;")[:200]
        if not (is_heading(line) or _NOT_A_TITLE.search(text) or stated_key(text)):
            return _tidy(line.text)
    return ""


def _tidy(title: str) -> str:
    tidy = tidy_name(title.strip(_DECORATION))
    return tidy if len(tidy) <= MAX_TITLE_LENGTH else tidy[: MAX_TITLE_LENGTH - 1] + "…"
