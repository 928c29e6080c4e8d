"""Tells a browser early what the next page will need."""

import re
from functools import cache
from itertools import chain
from typing import Any, Final, cast

from django import template
from django.conf import settings
from django.template.loader import get_template
from django.utils.html import format_html

from games import kinds

register = template.Library()

STATIC_TAG: Final = re.compile(r"{% static '([^']+)' %}")


@register.simple_tag
@cache
def fetch_games_ahead(*more_templates: str) -> str:
    """For a page that leads to a match. `pages/app.js` fetches these once that page has loaded."""
    games = [[kind.pages.script, *_named_in(kind.pages.play)] for kind in kinds.KINDS.values()]
    names = chain(*games, *map(_named_in, more_templates))
    meta = '<meta name="fetch-ahead" data-root="{}" content="{}">'
    return format_html(meta, settings.STATIC_URL, " ".join(dict.fromkeys(names)))


def _named_in(template_name: str) -> list[str]:
    return STATIC_TAG.findall(cast(Any, get_template(template_name)).template.source)
