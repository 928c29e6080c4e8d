"""Pixel pictures for the home page, link previews and the app's icon. Each is drawn once.

They show no real match, so they can give nothing away.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from io import BytesIO
from random import Random
from typing import Final

from PIL import Image, ImageColor, ImageDraw, ImageFont

from frontend.templatetags.sprites import INKS as SPRITE_INKS
from frontend.templatetags.sprites import SPRITES, WORDMARK, WORDMARK_SAYS
from games.rules.maze.layout import GOAL, WALL, Layout

CELL: Final = 14  # a sprite, and a pixel around it
SIZE: Final = (9 * CELL, 5 * CELL)  # a phone shows little more than the three columns in the middle
PREVIEW_SIZE: Final = (1200, 630)
LONGEST_ESCAPE_S: Final = 3600  # a slower one gets the picture without a time
NIGHT, NAVY, FLOOR, TRAIL, GOLD = "#07071a", "#00008b", "#d3d3d3", "#7fe5e5", "#ffd700"
HEROES: Final = {"Y": "yellow", "C": "chick", "O": "orange", "G": "green", "P": "purple"}
INKS: Final = SPRITE_INKS | {"y": GOLD, "b": "#3aa0ff", "c": "#b8f0ff", "g": "#12823a"}
PROPS: Final = {
    "d": "..oooooo.. .ocwccbbo. ocwccbbbbo oooooooooo .occbbbbo. ..ocbbbo.. ...ocbo... ....oo....",
    "t": "oooooooo .owwwwo. .oyyyyo. ..oyyo.. ...oo... ..owyo.. .owwywo. .oyyyyo. oooooooo",
    "x": "gggggggggg ggggwwgggg gggwwwwggg ggwwwwwwgg gwwwwwwwwg ggggwwgggg ggggwwgggg gggggggggg",
    "h": ".rr.rr. rwrrrrr rrrrrrr .rrrrr. ..rrr.. ...r...",
    "s": "...y... ...y... yyyyyyy .yyyyy. ..yyy.. .yy.yy. .y...y.",
    "?": "...wwww... .wwwwwwww. .wwwwwwww. wwoowwooww wwoowwooww wwwwwwwwww wwwwwwwwww "
    "wwwwwwwwww ww.wwww.ww w...ww...w",
}


def _stamp(image: Image.Image, art: str, inks: Mapping[str, str], x: int, y: int) -> None:
    """Centred on `x` and `y`."""
    pen, rows = ImageDraw.Draw(image), art.split()
    for down, row in enumerate(rows, start=y - len(rows) // 2):
        for across, char in enumerate(row, start=x - len(row) // 2):
            if char in inks:
                pen.point((across, down), inks[char])


def _put(image: Image.Image, what: str, x: int, y: int) -> None:
    if what in PROPS:
        _stamp(image, PROPS[what], INKS, x, y)
    elif what in HEROES:
        colour, art = SPRITES[HEROES[what]]
        for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            _stamp(image, art, dict.fromkeys("#w", "#000"), x + dx, y + dy)
        _stamp(image, art, {"#": colour, **INKS}, x, y)


def _maze(plan: str) -> Image.Image:
    image = Image.new("RGB", SIZE)
    grounds = {"#": NAVY, "-": TRAIL, "Y": TRAIL, "?": TRAIL, "*": GOLD}
    for y, row in enumerate(plan.split()):
        for x, what in enumerate(row):
            left, top = x * CELL, y * CELL
            image.paste(grounds.get(what, FLOOR), (left, top, left + CELL, top + CELL))
            _put(image, what, left + CELL // 2, top + CELL // 2)
    return image


def _mall() -> Image.Image:
    image = Image.new("RGB", SIZE)
    floors = [("#ebcfb8", "#e0bfa2"), ("#f0ebc8", "#e2dbab"), ("#c8e6cd", "#b2d8ba")]
    for y, row in enumerate(["d.##.d#x.", "#..P.#...", ".#.#C..#d", "...G#O...", "#t#d..#.#"]):
        for x, what in enumerate(row):
            left, top = x * CELL, y * CELL
            right, bottom = left + CELL, top + CELL
            image.paste(floors[x // 3][(x + y) % 2], (left, top, right, bottom))
            if what == "#":  # a shop, with an awning and a window
                image.paste("#3c3c5c", (left, top, right, bottom))
                image.paste("#ffe9a0", (left + 2, top + 8, right - 2, bottom - 2))
                image.paste("#fff", (left, top + 2, right, top + 7))
                for stripe in range(left, right, 4):
                    image.paste(INKS["rbg"[(x + y) % 3]], (stripe, top + 2, stripe + 2, top + 7))
            _put(image, what, left + CELL // 2, top + CELL // 2)
    return image


def _friends() -> Image.Image:
    """Heroes on phones, under confetti."""
    image = Image.new("RGB", SIZE, "#24125c")
    pen, chance = ImageDraw.Draw(image), Random(1)
    for ink in "yrbc" * 12:
        pen.point((chance.randrange(SIZE[0]), chance.randrange(SIZE[1])), INKS[ink])
    for x, y, hero, above in zip(
        (20, 44, 63, 82, 106), (40, 48, 37, 48, 40), "GOYPC", "hshsh", strict=True
    ):
        pen.rounded_rectangle((x - 9, y - 16, x + 8, y + 16), 2, "#000", "#b4b4d8")
        pen.rectangle((x - 7, y - 12, x + 6, y + 11), TRAIL)
        pen.line((x - 2, y + 14, x + 1, y + 14), "#b4b4d8")
        _put(image, hero, x, y)
        _put(image, above, x, y - 23)
    return image


SCENES: Final[dict[str, Callable[[], Image.Image]]] = {
    "maze": partial(_maze, "--#---#.. #---#Y#.# .####...# ...#*.##. .#.###..."),
    "challenge": partial(_maze, "--#####.# #-?--#... #-##--Y.* #----##.# ####....."),
    "daily": partial(_maze, "..#...#.. #.#.#.#.# --Y.#...* #.###.##. ....#...."),
    "lost": partial(_maze, "..#####.* --#--Y#.# #-#-###.. #---#...# .####.#.."),
    "mall": _mall,
    "friends": _friends,
}


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.quantize().save(file, "PNG", optimize=True)
    return file.getvalue()


def _enlarged(image: Image.Image, times: int) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


@cache
def picture(scene: str) -> bytes:
    """At one pixel for each of its own: the page enlarges it."""
    return _png(SCENES[scene]())


@lru_cache(maxsize=256)
def preview(scene: str, heading: str) -> bytes:
    width, height, times = 200, 105, 6
    card = Image.new("RGB", (width, height), NIGHT)
    left, top = (width - SIZE[0]) // 2, 26
    card.paste("#6a6ad0", (left - 1, top - 1, left + SIZE[0] + 1, top + SIZE[1] + 1))
    card.paste(SCENES[scene](), (left, top))
    for hero, x, y in (("C", 18, 44), ("O", 18, 78), ("G", 182, 44), ("P", 182, 78)):
        _put(card, hero, x, y)
    card, name = _enlarged(card, times), _lettering(heading)
    name = _enlarged(name, min(card.width // name.width, (top - 2) * times // name.height))
    card.paste(name, ((card.width - name.width) // 2, (top * times - name.height) // 2))
    return _png(card)


def _lettering(name: str) -> Image.Image:
    """Pillow's font has only Latin-1. Any other name is left to the text beside the picture."""
    image = Image.new("RGB", (max(56, 6 * len(name) + 12), 12), NIGHT)
    if name.upper() == WORDMARK_SAYS:
        _stamp(image, WORDMARK, {"#": GOLD}, image.width // 2, 6)
    elif max(name) <= "\xff":
        left = (image.width - 6 * len(name)) // 2
        ImageDraw.Draw(image).text((left, 0), name, GOLD, ImageFont.load_default_imagefont())
    return image


def layout_preview(layout: Layout) -> bytes:
    """A published maze, for the preview of its link."""
    maze = Image.new("RGB", (len(layout.grid[0]), len(layout.grid)))
    inks = {WALL: ImageColor.getrgb(NAVY), GOAL: ImageColor.getrgb(GOLD)}
    floor = ImageColor.getrgb(FLOOR)
    maze.putdata([inks.get(square, floor) for square in "".join(layout.grid)])
    card = Image.new("RGB", PREVIEW_SIZE, NIGHT)
    maze = _enlarged(maze, min(card.width // maze.width, card.height // maze.height))
    card.paste(maze, ((card.width - maze.width) // 2, (card.height - maze.height) // 2))
    return _png(card)


@cache
def icon(size: int) -> bytes:
    """The smiley keeps to the middle, since a phone may cut the icon round."""
    image = Image.new("RGB", (20, 20), NAVY)
    _put(image, "Y", 10, 10)
    return _png(image.resize((size, size), Image.Resampling.NEAREST))
