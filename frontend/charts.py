"""Lays out the charts that the templates in `stats/` draw as SVG."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from games.results.boards import NS_PER_MS, band_floor

BARS = 12
SHOWN_SHARE = 0.9  # of all results; slower ones join the last bar
MARGIN = 4  # of 100, so that no dot is cut off


class Chart(NamedTuple):
    """The first three are paths in a box of 100 by 100."""

    dots: str
    best_dots: str  # those lower than every earlier value
    best_line: str  # through the lowest value so far
    top: int
    since: datetime
    until: datetime


def chart(points: Sequence[tuple[datetime, int]], *, by_date: bool = False) -> Chart | None:
    """Takes times in ms, oldest first. They are spaced evenly unless `by_date`."""
    if len(points) < 2:
        return None
    since, until = points[0][0], points[-1][0]
    top = max(1, *(value for _, value in points))
    dots, best_dots, line, best = "", "", "", top + 1
    for index, (at, value) in enumerate(points):
        dated = by_date and until > since
        along = (at - since) / (until - since) if dated else index / (len(points) - 1)
        x, y = (f"{MARGIN + part * (100 - 2 * MARGIN):.1f}" for part in (along, 1 - value / top))
        dot = f"M{x} {y}h.01"  # the square caps of a thick line make it a dot
        if value >= best:
            dots += dot
        else:
            best_dots += dot
            line, best = (f"{line}H{x}V{y}" if line else f"M{x} {y}"), value
    return Chart(dots, best_dots, f"{line}H100", top, since, until)


class Columns(NamedTuple):
    bars: str  # a path in a box of 100 by 100
    top: int


def columns(values: Sequence[int]) -> Columns:
    """A bar for each value."""
    top, step = max(1, *values), 100 / len(values)
    height = (100 - 2 * MARGIN) / top
    bars = (
        f"M{(at + 0.1) * step:.2f} {100 - MARGIN}h{0.8 * step:.2f}"
        f"v{-value * height:.1f}h{-0.8 * step:.2f}z"
        for at, value in enumerate(values)
        if value
    )
    return Columns("".join(bars), top)


class Bar(NamedTuple):
    from_s: int
    results: int
    height: int  # of 100
    is_mine: bool


def spread(bands: Sequence[tuple[int, int]], my_score: int | None, par: int) -> list[Bar]:
    """How many solves fall in each span of time. Takes the bands of a board of paces at one par."""

    def time_of(score: int) -> int:
        return band_floor(score) * par // NS_PER_MS

    passed = list(accumulate(size for _floor, size in bands))
    slow = next(f for (f, _), n in zip(bands, passed, strict=True) if n >= SHOWN_SHARE * passed[-1])
    first_ms = time_of(bands[0][0]) // 1000 * 1000
    width_ms = ((time_of(slow) - first_ms) // BARS // 1000 + 1) * 1000

    def bar_of(score: int) -> int:
        return min(max(0, (time_of(score) - first_ms) // width_ms), BARS - 1)

    counts = [0] * BARS
    for floor, size in bands:
        counts[bar_of(floor)] += size
    mine = None if my_score is None else bar_of(my_score)
    return [
        Bar((first_ms + at * width_ms) // 1000, count, ceil(100 * count / max(counts)), at == mine)
        for at, count in enumerate(counts)
    ]
