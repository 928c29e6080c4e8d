"""A layout's file: a grid of digits or a drawing, perhaps with a title, a step limit and a key."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Annotated, Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.designs.formats import header, spreadsheet, symbols
from games.designs.formats.drawings import find_drawing
from games.designs.formats.grid import array_in, find_grid, read_rows
from games.designs.formats.lines import Line, split_lines
from games.designs.formats.symbols import Key
from games.designs.formats.text import MAX_TITLE_LENGTH, Reading, RefusedError, decode, excerpt
from games.rules.maze.checks import MAX_SIDE, MAX_STEP_LIMIT, MIN_SIDE
from games.rules.maze.layout import GOAL, PATH, STEP_LIMIT, WALL, Layout

# Room for the largest grid, written out by NumPy or as booleans on one line.
MAX_LINES: Final = 2000  # a row in brackets counts as one
MAX_CHARACTERS: Final = 300_000
MAX_LINE_LENGTH: Final = 100_000
_LIMITS: Final = {"lines": MAX_LINES, "characters": MAX_CHARACTERS, "length": MAX_LINE_LENGTH}
_TOO_LONG: Final = gettext_lazy(
    "This is too long for a maze. The limits are {lines:,} lines, "
    "{characters:,} characters, and {length:,} characters on a line."
)

_BOOLEAN: Final = re.compile(r"(?i)\b(?:(true)|false)\b")
_JSON_KEY: Final = re.compile(r'"\w+" *:')
# A row, and a note to its right: after an empty cell, or one that begins like "1 = wall".
_SIDE_NOTE: Final = re.compile(
    r'(?mi)^(?=[,;\t ]*+\S)((?:(?![^\W\d]{3}).){5,})(?:(?:[,;\t][ "]{0,3}){2}'
    r'|(?:[,;\t]|  )(?="?\S\s?=))(?!"?step.?limit)'
    r'("?(?:\S[-=:,;\t \xa0]{1,3})?(?![a-z]*?([a-z])\3\3)[^\W\d]{3}.*)'
)
_SWAP: Final = str.maketrans({PATH: WALL, WALL: PATH})

Grid = tuple[str, ...]
Row = Annotated[str, Meta(pattern=r"^[012]+\Z", min_length=MIN_SIDE, max_length=MAX_SIDE)]
Place = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]


class TitledLayout(Struct, frozen=True, forbid_unknown_fields=True):
    """A layout as it is drawn and filed. The title is empty if a file has none."""

    title: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)]
    grid: Annotated[tuple[Row, ...], Meta(min_length=MIN_SIDE, max_length=MAX_SIDE)]
    step_limit: Annotated[int, Meta(ge=1, le=MAX_STEP_LIMIT)] = STEP_LIMIT
    start: tuple[Place, Place] | None = None

    def __post_init__(self) -> None:
        if len(set(map(len, self.grid))) > 1:
            raise ValueError(_("The rows differ in length"))

    @property
    def layout(self) -> Layout:
        return Layout(self.grid, self.step_limit, self.start)


class _Source(NamedTuple):
    """A grid as it was found, before its symbols have meanings."""

    read: Callable[[Key], tuple[Grid, list[Line]]]  # the rows, and the other lines
    key: Key  # by custom
    pair: tuple[str, str]  # the two main symbols: the likelier wall, then the likelier path
    is_native: bool = False  # it has this site's own goal, a 2


def write_layout(layout: Layout) -> str:
    lines = [] if layout.step_limit == STEP_LIMIT else [f"step_limit: {layout.step_limit}"]
    if layout.start:
        lines.append("fixed_start: {}, {}".format(*layout.start))
    swapped = tuple(row.translate(_SWAP) for row in layout.grid)
    if symbols.may_be_swapped(layout.grid, swapped, is_native=bool(layout.goals)):
        lines.append("0 = path, 1 = wall, 2 = goal")
    return "\n".join([*lines, *layout.grid, ""])


def read_layout(content: bytes) -> TitledLayout:
    """Refuses a file whose walls are in doubt. Does not check that the layout can be played."""
    reading = interpret_layout(content)
    if reading.doubt:
        raise RefusedError(reading.doubt)
    return reading.drawing


def interpret_layout(content: bytes, wall: str = "") -> Reading[TitledLayout]:
    """`wall` is the wall's symbol, whatever the file or custom says."""
    text, start = header.take_start(_text_of(content))
    text, names = _without_booleans(text)
    lines = list(islice(split_lines(text), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise RefusedError(_TOO_LONG.format(**_LIMITS))
    in_code = header.is_code(lines)
    title, step_limit, lines = header.take_settings(lines, in_code=in_code)
    source = _drawing(text, lines) or _numbers(array_in(lines) if in_code else lines)
    stated = symbols.stated_key(text)
    if wall:
        stated = {each: meaning for each, meaning in stated.items() if each not in source.pair}
        stated[_symbol_called(wall, names, source)] = WALL

    key, pair = _key_for(source, stated)
    grid, notes = source.read(key)
    swapped, _notes = source.read(key | {pair[0]: PATH, pair[1]: WALL})
    title = title or header.title_among([] if in_code else notes)
    drawing = TitledLayout(title, grid, step_limit, start)
    is_clear = _is_clear(source, stated, pair, grid, swapped)
    words = {"wall": names.get(pair[0], pair[0]), "path": names.get(pair[1], pair[1])}
    doubt = _(
        "It is not clear whether “{wall}” or “{path}” is the wall. "
        "A line such as “{wall} = wall” in the file would say."
    )
    told = _("“{wall}” is read as wall, and “{path}” as path.")
    return Reading(
        drawing,
        swapped=replace(drawing, grid=swapped),
        doubt="" if is_clear else doubt.format(**words),
        key="" if source.is_native and is_clear and pair == source.pair else told.format(**words),
    )


def _text_of(content: bytes) -> str:
    is_workbook = content.startswith(spreadsheet.SIGNATURE)
    text = spreadsheet.sheet_text(content) if is_workbook else decode(content)
    texts = [line.rstrip() for line in text.rstrip().split("\n")]
    if sum(map(len, texts)) > MAX_CHARACTERS or max(map(len, texts)) > MAX_LINE_LENGTH:
        raise RefusedError(_TOO_LONG.format(**_LIMITS))
    text = "\n".join(texts)
    # A key that every row has is no part of the grid, and neither is a note beside it.
    keys = Counter(_JSON_KEY.findall(text))
    if keys['"x":'] >= MIN_SIDE:
        raise RefusedError(_("This JSON lists squares one by one. Give a list of rows instead."))
    text = _JSON_KEY.sub(lambda key: "" if keys[key[0]] >= MIN_SIDE else key[0], text)
    notes = [note for _row, note, _letter in _SIDE_NOTE.findall(text)]
    return "\n".join([_SIDE_NOTE.sub(r"\1", text), *notes])


def _without_booleans(text: str) -> tuple[str, dict[str, str]]:
    """The text, and what to call its symbols."""
    digits, count = _BOOLEAN.subn(lambda found: "1" if found[1] else "0", text)
    is_boolean = count >= MIN_SIDE**2 and count * 2 > len(re.findall(r"\b[01]\b", digits))
    return (digits, {"1": "true", "0": "false"}) if is_boolean else (text, {" ": "space"})


def _symbol_called(name: str, names: dict[str, str], source: _Source) -> str:
    symbol = next((each for each, word in names.items() if word == name.lower()), name)
    if symbol not in source.pair:
        cause = _("“{name}” cannot be the wall. Choose “{one}” or “{other}”.")
        one, other = (names.get(each, each) for each in source.pair)
        raise RefusedError(cause.format(name=excerpt(name), one=one, other=other))
    return symbol


def _numbers(lines: Sequence[Line]) -> _Source:
    is_native = any(GOAL in line.cells for line in lines if line.squares >= MIN_SIDE)
    return _Source(partial(find_grid, lines), symbols.DIGITS, (WALL, PATH), is_native)


def _drawing(text: str, lines: Sequence[Line]) -> _Source | None:
    numeric = sum(line.squares >= max(MIN_SIDE - 1, 0.7 * line.filled) for line in lines)
    has_zeros = any(PATH in line.cells for line in lines if line.is_row)
    if (numeric >= MIN_SIDE and has_zeros) or not (rows := find_drawing(text)):
        return None
    numbers = {row.number for row in rows}
    notes = [line for line in lines if line.number not in numbers]
    custom, pair = symbols.custom_for([row.cells for row in rows])
    return _Source(lambda key: (read_rows(rows, key), notes), custom, pair)


def _key_for(source: _Source, stated: Key) -> tuple[Key, tuple[str, str]]:
    """The meaning of every symbol, and the main pair with its wall first."""
    wall, path = source.pair
    if (stated.get(wall), stated.get(path)) in ((PATH, WALL), (PATH, None), (None, WALL)):
        wall, path = path, wall
    key = source.key | {wall: WALL, path: PATH}
    if any(meaning == GOAL and symbol[-1].isdigit() for symbol, meaning in stated.items()):
        key.pop(GOAL, None)
    return key | {symbol: meaning for symbol, meaning in stated.items() if meaning}, (wall, path)


def _is_clear(source: _Source, stated: Key, pair: tuple[str, str], grid: Grid, other: Grid) -> bool:
    wall, path = map(stated.get, pair)
    if "" in (wall, path):
        return False  # the key contradicts itself
    if wall or (path and pair == source.pair):
        return True
    if source.key is not symbols.DIGITS and not path and pair[0] != WALL:
        return pair[0] in symbols.WALLS and pair[1] in symbols.PATHS
    # Here a key that names only the path, and against custom, must fit the grid as well.
    return not symbols.may_be_swapped(grid, other, is_native=source.is_native and not path)
