"""Puts the pictures of `frontend.scenes` on pages."""

from base64 import b64encode

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from frontend import scenes
from frontend.links import address_for_friends

register = template.Library()


@register.simple_tag
def scene(name: str) -> str:
    """It is under a kilobyte, so it goes inside the page."""
    data = b64encode(scenes.picture(name)).decode()
    return format_html('<img class="scene" alt="" src="data:image/png;base64,{}">', data)


@register.simple_tag
def preview_address(request: HttpRequest, name: str) -> str:
    return address_for_friends(request) + reverse("preview", args=[name])


@register.simple_tag
def escape_preview_address(request: HttpRequest, time_ms: int) -> str:
    seconds = time_ms // 1000
    if seconds > scenes.LONGEST_ESCAPE_S:
        return preview_address(request, "mall")
    return address_for_friends(request) + reverse("escape-preview", args=[seconds])
