"""Lays out the charts that `stats/_chart.html` draws as SVG."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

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
