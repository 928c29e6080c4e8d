"""The pages' pixel art, drawn from text as inline SVG."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final
from urllib.parse import quote

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

# "#" is the sprite's own colour.
INKS: Final = {"o": "#000", "w": "#fff", "r": "#ff4060"}
SPRITES: Final = {
    "yellow": (
        "#FFFF00",
        """
        ...######...
        ..########..
        .##########.
        ###oo##oo###
        ###oo##oo###
        ############
        ############
        ##o######o##
        ###o####o###
        .###oooo###.
        ..########..
        ...######...""",
    ),
    "chick": (
        "#FFE62E",
        """
        .....#.#....
        ....####....
        ..########..
        .##########.
        oooooooooooo
        #owwoooowwo#
        #owwoooowwo#
        ############
        #####rr#####
        .####rr####.
        ..########..
        ...######...""",
    ),
    "orange": (
        "#FF9326",
        """
        ##........##
        #w#......#w#
        #ww######ww#
        ############
        ############
        ##oo####oo##
        ##oo####oo##
        ww########ww
        www######www
        .wwwwoowwww.
        ..wwwwwwww..
        ....wwww....""",
    ),
    "green": (
        "#3DDC68",
        """
        ......###...
        .....###....
        ....####....
        ...wwwwww...
        ############
        ..oooooooo..
        .##########.
        .##wo##wo##.
        .##oo##oo##.
        .#o######o#.
        ..#oooooo#..
        ...######...""",
    ),
    "purple": (
        "#C58AFF",
        """
        ..#......#..
        ..##....##..
        ..########..
        #.########.#
        ###wo##wo###
        ###oo##oo###
        ##o######o##
        ###oooooo###
        #.##w##w##.#
        ...######...
        ....####....
        .....##.....""",
    ),
    "bot": (
        "#9FB4D8",
        """
        .....##.....
        .....##.....
        .##########.
        .##########.
        ###oo##oo###
        ###oo##oo###
        ############
        .##########.
        .##oooooo##.
        .##########.
        ...##..##...
        ............""",
    ),
}

WORDMARK_SAYS: Final = "MAZESITE"
WORDMARK: Final = """
    #...#..###..#####.#####..####.###.#####.#####
    ##.##.#...#....#..#.....#......#....#...#....
    #.#.#.#####...#...####...###...#....#...####.
    #...#.#...#..#....#.........#..#....#...#....
    #...#.#...#.#####.#####.####..###...#...#####"""


def _svg(rows: Sequence[str], fills: Mapping[str, str], attributes: str) -> str:
    paths = []
    for char, fill in fills.items():
        runs = [(y, run) for y, row in enumerate(rows) for run in re.finditer(f"{char}+", row)]
        outline = "".join(f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z" for y, run in runs)
        if outline:
            paths.append(f'<path fill="{fill}" d="{outline}"/>')
    return f'<svg viewBox="0 0 {len(rows[0])} {len(rows)}" {attributes}>{"".join(paths)}</svg>'


def _sprite(name: str, attributes: str) -> str:
    colour, art = SPRITES[name]
    return _svg(art.split(), {"#": colour, **INKS}, attributes)


@register.simple_tag
@cache
def sprite(name: str) -> SafeString:
    return mark_safe(_sprite(name, 'class="sprite" aria-hidden="true"'))


@register.simple_tag
def wordmark(name: str) -> SafeString:
    if name.upper() != WORDMARK_SAYS:
        return format_html('<bdi class="own-name" translate="no">{}</bdi>', name)
    attributes = 'class="wordmark" aria-hidden="true"'
    return mark_safe(_svg(WORDMARK.split(), {"#": "currentColor"}, attributes))


@register.simple_tag
@cache
def favicon() -> str:
    return "data:image/svg+xml," + quote(_sprite("yellow", 'xmlns="http://www.w3.org/2000/svg"'))
