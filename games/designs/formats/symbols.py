"""What a maze's symbols mean: by the file's own key, or else by custom."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Final

from games.rules.grid import DIRECTIONS, step
from games.rules.maze.layout import GOAL, PATH, WALL, Layout, fair_starts

Key = dict[str, str]  # from a symbol to PATH, WALL or GOAL


def _key(*, path: str = "", wall: str = "", goal: str = "") -> Key:
    return dict.fromkeys(path, PATH) | dict.fromkeys(wall, WALL) | dict.fromkeys(goal, GOAL)


_MARKS: Final = _key(path="SsAP", goal="EeGgFB")  # a start is a path: the game draws its own
DIGITS: Final = _key(path="0", wall="1", goal="2") | _MARKS
WALLS: Final = "#%@█▓▒■XxWwT*+"  # each is one only where it is the drawing's main symbol
PATHS: Final = " .·0c_-"
DRAWN: Final = _key(path=PATHS + "Oo@", goal="X$") | _MARKS
_MOVING_AI: Final = _key(path="GS", wall="@OTW")
# What other symbols mean beside a certain wall. Pac-Man's G is a ghost.
_DIALECTS: Final = {"%": _key(path="G1234"), "@": _MOVING_AI, "T": _MOVING_AI, WALL: DIGITS}

_WORDS: Final = {
    WALL: "wall|block(?:ed)?|obstacle|barrier|solid|impassable|closed|non-?walkable",
    PATH: "path(?:way)?|open|free|floor|empty|passage|passable|corridor|walkable|space|road|way",
    "start": "start|entrance|entry|player|source",
    GOAL: "goal|end|exit|finish|target|destination",
}
_SYMBOL: Final = r"""["'`“‘].["'`”’]|(?<![\w.\[])-?\d{1,3}(?:'?s)?\b|(?<!\S)\S(?=[\s=:,]|$)"""
_MEANING: Final = "|".join(_WORDS.values())
_LEGEND: Final = re.compile(
    rf"""
    # 0 = wall; "X" is a wall; 1 (path); and in a table, 0,wall
    (?<!maze\ )(?<!level\ )(?P<symbol>{_SYMBOL})\ {{0,20}}
        (?:[=-]{{0,2}}>|[-=:–→(,;\t]|is|are|as|for|(?:mean|represent|denote|indicate|mark)s?)
        [\ "']{{0,20}}(?P<no>not?\ )?(?:(?:an?|the)\ )?(?P<word>{_MEANING})s?\b
    # WALL = 0; walls are 1s; define WALL 0; but not the counter in "walls = 0"
    | (?<![a-z])(?P<name>{_MEANING})(?:[_\ ](?:char|cell|tile|symbol|value))?
        (?:["']?\ {{0,20}}=|s?["']?\ ?:|s?\ (?:is|are)(?:\ \w+ed\ (?:by|as|with))?
        |(?<=(?-i:[A-Z]))(?=\ +[-\d']))
        \ {{0,20}}(?P<value>{_SYMBOL})(?!\ ?[,x]\ ?\d|\ ?[(.+*/]\ ?\w)
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def stated_key(text: str) -> Key:
    """The key in a file's comments or constants. A symbol given two meanings gets ""."""
    key: Key = {}
    lines = (
        line for line in text.replace("\xa0", " ").split("\n") if re.search("[A-Za-z]{3}", line)
    )
    for found in _LEGEND.finditer("\n".join(lines)):
        symbol = re.sub(r"""^["'`“‘](.).$|(?<=\d)'?s$""", r"\1", found["symbol"] or found["value"])
        word = (found["word"] or found["name"]).lower()
        meaning = next((each for each, words in _WORDS.items() if re.fullmatch(words, word)), "")
        if meaning in ("start", GOAL) and symbol in ("0", "1"):
            continue  # a variable, such as "start = 0"
        if found["no"]:
            meaning = PATH if meaning == WALL else WALL
        meaning = PATH if meaning == "start" else meaning
        key[symbol] = meaning if key.get(symbol, meaning) == meaning else ""
    return key


def custom_for(rows: Sequence[Sequence[str]]) -> tuple[Key, tuple[str, str]]:
    """The usual key for a drawing, and its two main symbols with the likelier wall first."""
    counts = Counter(symbol for row in rows for symbol in row)
    ranked = [symbol for symbol, _count in counts.most_common()]
    walls = [symbol for symbol in ranked[:3] if symbol in WALLS and counts[symbol] > 1]
    walls += [symbol for symbol, _count in _rim(rows).most_common() if symbol not in PATHS]
    wall = next(iter(walls), ranked[0])
    key = DRAWN | _DIALECTS.get(wall, {}) | {wall: WALL}
    if wall == "%" and counts["."] == 1:  # Pac-Man's last dot
        key["."] = GOAL
    return key, (wall, next((symbol for symbol in ranked if key.get(symbol) != WALL), " "))


def _rim(rows: Sequence[Sequence[str]]) -> Counter[str]:
    sides = (row[end] for row in rows[1:-1] for end in (0, -1) if row)
    return Counter([*rows[0], *rows[-1], *sides])


def may_be_swapped(grid: tuple[str, ...], swapped: tuple[str, ...], *, is_native: bool) -> bool:
    """Whether the other reading is as much like a maze, with walls around and paths that join.

    A grid of 0, 1 and 2 `is_native` to this site, and gets the benefit of the doubt.
    """
    rim = _rim(grid)
    walled = rim[WALL] / rim.total()
    if is_native and (walled >= 0.75 or not fair_starts(Layout(swapped, len(grid) * len(grid[0])))):
        return False
    return _joined(swapped) >= _joined(grid) * (0.5 + walled)


def _joined(grid: Sequence[str]) -> float:
    """The share of the open squares that lie in the largest connected area."""
    left = {(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell != WALL}
    total, largest = len(left), 0
    while left:
        area = [left.pop()]
        for square in area:
            beside = left.intersection(step(square, way) for way in DIRECTIONS)
            left -= beside
            area.extend(beside)
        largest = max(largest, len(area))
    return largest / total if total else 0
