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
        text = _("There is no goal. Put one on a path square: in a file, a 2.")
        return [Problem(None, None, phrase(text))]
    if len(goals) > 1:
        text = _("There is another goal at %(square)s. Keep only one.")
        return [Problem(None, goal, phrase(text, square=str(list(goals[0])))) for goal in goals[1:]]
    return [] if fair_starts(layout) else [_why_no_start(layout, goals[0])]


def _why_no_start(layout: Layout, goal: Point) -> Problem:
    pars = [
        par for at, par in distances(layout).items() if manhattan(at, goal) >= MIN_START_DISTANCE
    ]
    if pars:
        text = _(
            "There is no fair start: the nearest needs %(steps)s steps, and the limit is "
            "%(limit)s. Raise the step limit, or open a shorter way."
        )
        return Problem(None, None, phrase(text, steps=min(pars), limit=layout.step_limit))
    text = _(
        "There is no fair start: no path leads to this goal from %(distance)s or more "
        "squares away. Open a longer way, or move the goal towards a corner."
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
