"""Filters for the review of a Magic Maze match."""

from collections.abc import Iterable

from django import template
from django.utils.translation import gettext as _

from frontend.templatetags.durations import clock
from games.rules.magic_maze.review import Phase

register = template.Library()


@register.filter
def minutes(ms: int) -> str:
    """A place in the replay, as m:ss."""
    return clock(ms // 1000)


@register.filter
def lasting(ms: int) -> str:
    """A length of time, with no sign: `8 s` under a minute, and `2:05` from there."""
    seconds = round(abs(ms) / 1000)
    return clock(seconds) if seconds >= 60 else _("%(seconds)s s") % {"seconds": seconds}


@register.filter
def total_length(phases: Iterable[Phase]) -> int:
    return sum(phase.length_ms for phase in phases)
