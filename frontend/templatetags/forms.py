"""What forms, and the links to them, need on every page."""

from urllib.parse import urlencode

from django import template
from django.forms import BaseForm, BoundField
from django.http import HttpRequest

register = template.Library()

ENTRANCES = ("login", "signup", "logout", "password-reset", "new-password")


@register.filter
def in_any_direction(field: BoundField) -> str:
    """A field for text takes the direction of what is typed into it."""
    widget = field.as_widget(
        attrs={"dir": "auto"} if field.widget_type in ("text", "textarea") else {}
    )
    return (
        widget + field.as_hidden(only_initial=True) if field.field.show_hidden_initial else widget
    )


@register.simple_tag
def and_back_here(request: HttpRequest) -> str:
    """The query for a link to log in or sign up, which leads back to a page worth coming to."""
    is_entrance = request.resolver_match and request.resolver_match.url_name in ENTRANCES
    if is_entrance or request.method != "GET":
        page = request.GET.get("next")
    else:
        page = request.get_full_path()
    return f"?{urlencode({'next': page}, safe='/')}" if page else ""


@register.filter
def has_password(form: BaseForm) -> bool:
    return any(field.widget_type == "password" for field in form)
