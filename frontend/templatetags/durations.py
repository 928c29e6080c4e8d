"""Shows times as people read them."""

from datetime import datetime

from django import template
from django.utils.formats import date_format, get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def duration(ms: int | None) -> str:
    """`4.21 s` under a minute, and `2:05.3` from there."""
    if ms is None:
        return "–"
    if ms < 60_000:
        return _("%(seconds)s s") % {"seconds": decimal(f"{ms // 1000}.{ms % 1000 // 10:02}")}
    return decimal(f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms % 1000 // 100}")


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
