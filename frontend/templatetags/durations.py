"""Shows times as people read them."""

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils.formats import date_format, get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.magic_maze.review import Phase

register = template.Library()


@register.filter
def duration(ms: int | None) -> str:
    """`4.21 s` under a minute, and `2:05.3` from there."""
    if ms is None:
        return "–"
    if ms < 60_000:
        return _seconds(decimal(f"{ms // 1000}.{ms % 1000 // 10:02}"))
    return decimal(f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms % 1000 // 100}")


def _seconds(figure: str | int) -> str:
    """No line breaks between the number and its unit."""
    return (_("%(seconds)s s") % {"seconds": figure}).replace(" ", "\N{NO-BREAK SPACE}")


def decimal(figure: str) -> str:
    """With the reader's decimal separator."""
    return figure.replace(".", get_format("DECIMAL_SEPARATOR"))


@register.filter
def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def local_date(moment: datetime) -> str:
    """The date in UTC, which the page's script turns into the reader's."""
    stamp = moment.isoformat()  # only digits and signs, so there is nothing to escape
    return SafeString(f'<time data-local="date" datetime="{stamp}">{stamp[:10]}</time>')


@register.filter
def local_moment(moment: datetime) -> str:
    """The same, with the time of day."""
    shown = date_format(moment, "DATETIME_FORMAT")
    return format_html('<time data-local datetime="{}">{} UTC</time>', moment.isoformat(), shown)


@register.filter
def minutes(ms: int) -> str:
    """A place in the replay, as m:ss."""
    return clock(ms // 1000)


@register.filter
def lasting(ms: int) -> str:
    """A length of time, with no sign: `8 s` under a minute, and `2:05` from there."""
    seconds = round(abs(ms) / 1000)
    return clock(seconds) if seconds >= 60 else _seconds(seconds)


@register.filter
def total_length(phases: Iterable[Phase]) -> int:
    return sum(phase.length_ms for phase in phases)


@register.filter
def clock_of(ms: int | None) -> str:
    return "" if ms is None else clock(-(-ms // 1000))
