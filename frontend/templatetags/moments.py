"""Filters for the review of a Magic Maze match."""

from collections.abc import Iterable

from django import template

from games.rules.magic_maze.review import Phase

register = template.Library()


@register.filter
def minutes(ms: int) -> str:
    """As m:ss, with no sign."""
    minutes, seconds = divmod(round(abs(ms) / 1000), 60)
    return f"{minutes}:{seconds:02}"


@register.filter
def total_length(phases: Iterable[Phase]) -> int:
    return sum(phase.length_ms for phase in phases)
