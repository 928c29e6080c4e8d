"""Tells a browser early what the next page will need."""

import re
from functools import cache
from itertools import chain
from typing import Any, Final, cast

from django import template
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils.html import format_html_join

from games import kinds

register = template.Library()

STATIC_TAG: Final = re.compile(r"{% static '([^']+)' %}")


@register.simple_tag
@cache
def fetch_games_ahead(*more_templates: str) -> str:
    """For a page that leads to a match. They come into the cache while somebody reads or waits."""
    games = [[kind.pages.script, *_named_in(kind.pages.play)] for kind in kinds.KINDS.values()]
    names = chain(*games, *map(_named_in, more_templates))
    addresses = [(static(name),) for name in dict.fromkeys(names)]
    return format_html_join("", '<link rel="prefetch" href="{}">', addresses)


def _named_in(template_name: str) -> list[str]:
    return STATIC_TAG.findall(cast(Any, get_template(template_name)).template.source)
