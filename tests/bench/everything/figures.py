"""Takes samples, and prints them as a table."""

import math
import time
from typing import NamedTuple

LONGEST_S = 2  # for one thing, once it has the least samples
LEAST_SAMPLES = 3


class Figure(NamedTuple):
    ms: float
    note: str = ""


def p95(values):
    return sorted(values)[math.ceil(len(values) * 0.95) - 1]


def sample(take, count):
    """`take` gives a figure. The first is left out, since it loads code and templates."""
    take()
    taken, deadline = [], time.monotonic() + LONGEST_S
    while len(taken) < count and (len(taken) < LEAST_SAMPLES or time.monotonic() < deadline):
        taken.append(take())
    return Figure(p95([each.ms for each in taken]), taken[-1].note)


def print_table(title, by_size):
    """The worst first."""
    labels = {label for figures in by_size.values() for label in figures}
    rows = {label: [figures.get(label) for figures in by_size.values()] for label in labels}
    print(f"\n| {title} | {' | '.join(by_size)} |\n{'| --- ' * (len(by_size) + 1)}|")
    for label in sorted(rows, key=lambda label: max(filter(None, rows[label])), reverse=True):
        print(f"| {label} | {' | '.join(map(_cell, rows[label]))} |", flush=True)


def _cell(figure):
    if figure is None:
        return ""
    number = f"{figure.ms:,.{0 if figure.ms >= 10 else 1}f}"
    return f"{number} ({figure.note})" if figure.note else number
