"""Whether a rectangular layout can be played, and if not, what to mend."""

from typing import Final

from msgspec import Struct

from games.rules.grid import Point, manhattan
from games.rules.maze.layout import MIN_START_DISTANCE, PATH, Layout, distances, fair_starts
from games.rules.problems import Problem, phrase
from games.rules.words import gettext_noop as _

MIN_SIDE: Final = 5
MAX_SIDE: Final = 101
MAX_STEP_LIMIT: Final = 9_999


class Start(Struct, frozen=True):
    """A path square, and what becomes of it when starts are drawn."""

    at: Point
    par: int | None  # None where no way leads to the goal
    allowed: bool
    unwinnable: bool  # a square that is neither is too near the goal


def check_layout(layout: Layout) -> list[Problem]:
    """Does not check the size, which the readers of files and drafts have done."""
    goals = layout.goals
    if not goals:
        text = _("There is no goal. Put one on a path. In a file, write it as 2.")
        return [Problem(None, None, phrase(text))]
    if len(goals) > 1:
        text = _("There is another goal at %(square)s. Keep only one.")
        return [Problem(None, goal, phrase(text, square=str(list(goals[0])))) for goal in goals[1:]]
    if fair_starts(layout):
        return []
    return [_why_not(layout, layout.start) if layout.start else _why_no_start(layout, goals[0])]


def _why_not(layout: Layout, start: Point) -> Problem:
    par = distances(layout).get(start)
    if layout.cell(start) != PATH:
        text = _("The start is not on a path. Move it onto one.")
    elif par is None:
        text = _("Walls block every route from the start to the goal. Open one.")
    else:
        return _too_far(layout, par)
    return Problem(None, start, phrase(text))


def _too_far(layout: Layout, par: int) -> Problem:
    text = _(
        "The shortest route takes %(steps)s steps, but the limit is %(limit)s. "
        "Raise the step limit, or open a short cut."
    )
    return Problem(None, None, phrase(text, steps=par, limit=layout.step_limit))


def _why_no_start(layout: Layout, goal: Point) -> Problem:
    pars = [
        par for at, par in distances(layout).items() if manhattan(at, goal) >= MIN_START_DISTANCE
    ]
    if pars:
        return _too_far(layout, min(pars))
    text = _(
        "There is nowhere to start: no path reaches the goal from %(distance)s or more "
        "squares away. Draw a longer path, or place a start yourself."
    )
    return Problem(None, goal, phrase(text, distance=MIN_START_DISTANCE))


def survey_starts(layout: Layout) -> list[Start]:
    pars, allowed = distances(layout), fair_starts(layout)
    paths = [
        (x, y) for y, row in enumerate(layout.grid) for x, cell in enumerate(row) if cell == PATH
    ]
    return [
        Start(at, pars.get(at), at in allowed, at not in pars or pars[at] > layout.step_limit)
        for at in paths
    ]
