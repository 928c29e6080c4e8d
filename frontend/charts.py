"""Lays out the charts that `stats/_chart.html` draws as SVG."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

MARGIN = 4  # of 100, so that no dot is cut off


class Dot(NamedTuple):
    x: str  # both in per cent, as text, which no locale reformats
    y: str
    is_best: bool  # lower than every earlier value


class Chart(NamedTuple):
    dots: list[Dot]
    best_line: str  # a path through the lowest value so far
    top: int
    since: datetime
    until: datetime


def chart(points: Sequence[tuple[datetime, int]], *, by_date: bool = False) -> Chart | None:
    """Takes times in ms, oldest first. They are spaced evenly unless `by_date`."""
    if len(points) < 2:
        return None
    since, until = points[0][0], points[-1][0]
    top = max(1, *(value for _, value in points))
    dots, line, best = [], "", top + 1
    for index, (at, value) in enumerate(points):
        dated = by_date and until > since
        along = (at - since) / (until - since) if dated else index / (len(points) - 1)
        x, y = (f"{MARGIN + part * (100 - 2 * MARGIN):.1f}" for part in (along, 1 - value / top))
        dots.append(Dot(x, y, value < best))
        if value < best:
            line, best = (f"{line}H{x}V{y}" if line else f"M{x} {y}"), value
    return Chart(dots, f"{line}H100", top, since, until)
