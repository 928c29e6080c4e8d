"""Links for long tables, where `{% url %}` in every row would be a quarter of the page's time."""

from functools import cache
from urllib.parse import quote

from django import template
from django.urls import reverse

register = template.Library()


@cache
def _around_the_argument(route: str) -> list[str]:
    return reverse(route, args=["ARGUMENT"]).split("ARGUMENT")


@register.filter
def link_to(argument: str, route: str) -> str:
    """The address of a route that takes one argument."""
    return quote(argument, safe="@+").join(_around_the_argument(route))
