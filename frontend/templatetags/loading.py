"""Tells a browser early what it will need. Alone, it finds imports one round trip at a time."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Final, cast

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games import kinds

register = template.Library()

IMPORT: Final = re.compile(r'^(?:import|(?:import|export) [^;"]+ from) "(\.[^"]+)";', re.MULTILINE)
MODULE: Final = re.compile(r'<script type="module" src="/static/\w+/([^"]+)"')
STATIC_TAG: Final = re.compile(r"{% static '([^']+)' %}")


@register.filter
def preload_imports(html: SafeString) -> str:
    """Adds a link to everything that the modules in this part of a page import."""
    return html + _preloads(tuple(MODULE.findall(html)))


@register.simple_tag
@cache
def fetch_games_ahead(*more_templates: str) -> str:
    """For a page that leads to a match. `pages/app.js` fetches these once that page has loaded."""
    games = [[*_named_in(kind.pages.play), kind.pages.script] for kind in kinds.KINDS.values()]
    names = chain(*map(_with_imports, [*games, *map(_named_in, more_templates)]))
    meta = '<meta name="fetch-ahead" data-root="{}" content="{}">'
    return format_html(meta, settings.STATIC_URL, " ".join(dict.fromkeys(names)))


def _named_in(template_name: str) -> list[str]:
    return STATIC_TAG.findall(cast(Any, get_template(template_name)).template.source)


@cache
def _preloads(scripts: tuple[str, ...]) -> SafeString:
    addresses = [(static(name),) for name in _with_imports(scripts) if name not in scripts]
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)


def _with_imports(scripts: Iterable[str]) -> list[str]:
    """The nearest come first."""
    names = list(dict.fromkeys(scripts))
    for name in names:  # grows as it is read
        names += [each for each in _imports(name) if each not in names]
    return names


@cache
def _imports(name: str) -> list[str]:
    path = finders.find(name)
    source = Path(path).read_text(encoding="utf-8") if path else ""
    relative = dict.fromkeys(IMPORT.findall(source))
    return [posixpath.normpath(f"{name}/../{each}") for each in relative]
