"""The notices that a page opens with."""

from typing import Any

from django import template
from django.http import HttpRequest

from frontend.middleware.fetches import is_fetch
from frontend.views.notices import AT_ONCE, reader_of
from games.accounts import notices, relationships

register = template.Library()


@register.inclusion_tag("frontend/accounts/_notice_board.html")
def notice_board(request: HttpRequest) -> dict[str, Any]:
    # A script's fetch, a missing image or a prefetch is not read by anybody.
    is_read = (
        request.method != "HEAD"
        and not is_fetch(request)
        and request.headers.get("Sec-Fetch-Dest", "document") == "document"
        and "Sec-Purpose" not in request.headers
    )
    reader = reader_of(request) if hasattr(request, "user") else None
    if not (reader and is_read):
        return {"reader": reader}
    relationships.note_visit(reader)
    return {"reader": reader, "notices": notices.take(reader.pk, AT_ONCE)}
