"""Tables of results, from the templates in `frontend/jinja2/`.

They are Jinja's, because in Django's own language their cells took half of a page's time.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Final
from urllib.parse import quote

import jinja2
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from frontend.templatetags.durations import duration, local_date
from frontend.templatetags.results import board_name, pace
from games.models import Game
from games.models.match import STATUS_CHOICES, Unranked
from games.results.boards import parse
from games.results.ranks import Row

LABELS: Final = dict([*Game.choices, *STATUS_CHOICES, *Unranked.choices])

register = template.Library()


@register.simple_tag
def table(name: str, **context: Any) -> SafeString:
    """The template sees only what is passed here."""
    return mark_safe(_jinja.get_template(f"{name}.html").render(context))


def _label(value: str) -> str:
    """A game, status or reason in words."""
    return str(LABELS[value])


@cache
def _around_the_argument(route: str) -> list[str]:
    return reverse(route, args=["ARGUMENT"]).split("ARGUMENT")


def _link_to(argument: str, route: str) -> str:
    """The address of a route that takes one argument. `reverse` is too slow for every row."""
    return quote(argument, safe="@+").join(_around_the_argument(route))


def _including(rows: Sequence[Row], mine: Row | None) -> list[Row]:
    """A page of a board, with the viewer's row before or after it if it is on another page."""
    if not mine or any(row.match == mine.match for row in rows):
        return list(rows)
    return sorted([*rows, mine], key=lambda row: (row.score, row.at))


_jinja = jinja2.Environment(
    loader=jinja2.PackageLoader("frontend", "jinja2"),
    autoescape=True,
    auto_reload=settings.DEBUG,
    undefined=jinja2.StrictUndefined,
)
_jinja.globals["_"] = gettext
_jinja.filters |= {
    "board": parse,
    "board_name": board_name,
    "duration": duration,
    "including": _including,
    "label": _label,
    "link_to": _link_to,
    "local_date": local_date,
    "pace": pace,
}
