"""The site's own name and announcement. They need no request, so error pages have them too."""

from django import template
from django.conf import settings

from games.accounts import site_profile

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def announcement() -> str:
    return site_profile.current().announcement
