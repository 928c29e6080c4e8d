"""Results as they are shown: boards, stars, and the daily maze's share text."""

import re
from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import Any, Final
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.templatetags.durations import decimal, duration
from games.models import Match, Seat
from games.models.design import DesignVersion
from games.modes import daily
from games.results import summary
from games.results.boards import NS_PER_MS, Leaderboard, Period, Span, parse
from games.results.query import parameters
from games.results.ranks import Row
from games.rules.maze.layout import STEP_LIMIT

SQUARES: Final = 10

register = template.Library()


@register.inclusion_tag("frontend/stats/_ranks.html")
def ranks_table(
    board: Leaderboard,
    rows: Sequence[Row],
    mine: Row | None = None,
    by_pace: bool = False,
    near: Sequence[Row] = (),
) -> dict[str, Any]:
    """A page of a board. The viewer's row and those `near` it are added if they are on another."""
    near = near or ([mine] if mine else [])
    before = [row for row in near if row.order < rows[0].order]
    after = [row for row in near if row.order > rows[-1].order]
    steps = [rows[0].rank - row.rank for row in before] + [r.rank - rows[-1].rank for r in after]
    return {
        **{"board": board, "rows": rows, "first": rows[0], "by_pace": by_pace, "mine": mine},
        **{"before": before, "after": after, "has_gap": min(steps, default=0) > 1},
        "marked": mine.match if mine and mine not in (*before, *after) else None,
    }


@register.simple_tag
def board_query(board: Leaderboard, design: DesignVersion | None = None) -> str:
    return urlencode(parameters(board, design))


@register.inclusion_tag("frontend/maze/_stars.html")
def stars(seat: Seat) -> dict[str, int]:
    return {"stars": summary.stars(seat)}


@register.simple_tag
def step_limit(match: Match) -> int:
    return match.layout.value.step_limit if match.layout else STEP_LIMIT


@register.simple_tag
def share_text(seat: Seat) -> str:
    """A square is a tenth of par: they show how far over it the run went, and no direction."""
    match = seat.match
    assert match.par
    title = _("%(site)s daily maze %(day)s")
    if match.is_practice or match.began_after_its_day:
        title = _("%(site)s daily maze %(day)s (practice)")
    lines = [title % {"site": settings.SITE_NAME, "day": match.day}]
    if not seat.is_win:
        lines += [_("Not solved"), "🟥" * ceil(SQUARES * seat.steps / match.par)]
    elif seat.fault:
        lines += [_("Solved with help")]
    else:
        over = ceil(SQUARES * (seat.steps - match.par) / match.par)
        lines += [
            f"{'⭐' * summary.stars(seat)} {duration(seat.time_ms)}".strip(),
            "🟩" * SQUARES + "🟧" * over,
        ]
    if match.day == daily.today() and (days := daily.totals_of(seat.player).current_streak):
        lines += [ngettext("Streak: %(days)d day", "Streak: %(days)d days", days) % {"days": days}]
    return "\n".join(filter(None, lines))


@register.simple_tag
def daily_url(day: date) -> str:
    return reverse("daily", query={} if day == daily.today() else {"day": day.isoformat()})


@register.filter
def pace(seat: Seat | Row) -> str:
    """A Maze win's time for each step of par, in ms."""
    return decimal(f"{(seat.score or 0) / NS_PER_MS:.1f}")


@register.filter
def board_name(board: Leaderboard | str) -> str:
    """What follows the game's name, for a board or its key. A number stays with its word."""
    words = (parse(board) if isinstance(board, str) else board).words
    return "".join(
        " · " + re.sub(r"(?<=\d) | (?=\d+$)", "\N{NO-BREAK SPACE}", part) for part in words
    )


@register.filter
def span_name(span: Span) -> str:
    if span.period is Period.MONTH:
        return date_format(span.first, "YEAR_MONTH_FORMAT")
    return _("Week of %s") % date_format(span.first)


@register.filter
def at_index(items: Sequence[Any], index: int | None) -> Any:
    return "" if index is None else items[index]
