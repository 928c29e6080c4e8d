"""What every page has of its language. Each is the same on all of them, so it is made once."""

from functools import cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def language_switch() -> str:
    return _switch(get_language())


@register.simple_tag
def script_texts() -> str:
    """Must come before any module. English needs none."""
    return _script(get_language())


@cache
def _switch(language: str) -> str:
    names = dict(settings.LANGUAGES)
    context = {"names": names, "current": language, "current_name": names[language]}
    return render_to_string("frontend/_languages.html", context)


@cache
def _script(language: str) -> str:
    if language == settings.LANGUAGE_CODE:
        return ""
    address = reverse("script-texts", args=[settings.STATIC_VERSION, language])
    return format_html('<script defer src="{}"></script>', address)
