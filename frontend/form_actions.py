"""Forms whose buttons are all named `do`, and which work with and without a script."""

from collections.abc import Callable
from typing import Final

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.middleware.fetches import is_fetch
from games.accounts.names import MAX_NAME_LENGTH
from games.models import Match
from lobbies.models import Lobby, Party
from lobbies.tables.errors import LobbyError

Page = Lobby | Party | Match | str
REFUSED_NAME: Final = "refused_name"  # in the session, to be put back in its field


def pressed_button(request: HttpRequest) -> tuple[str, str]:
    """A button's value is a verb, or a verb, a colon and an argument."""
    verb, _colon, argument = request.POST.get("do", "").partition(":")
    return verb, argument


def whole_number(text: str | None) -> int | None:
    """None for anything else, and for one that no column could hold."""
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def number(text: str) -> int:
    if (found := whole_number(text)) is None:
        raise ValidationError(_("That is not a number."))
    return found


def perform_and_redirect(
    request: HttpRequest, act: Callable[[], Page | None], back: Page
) -> HttpResponse:
    """`act` may give a page to go to in place of `back`."""
    try:
        destination = act()
    except LobbyError as error:
        problem = error.message
    except ValidationError as error:
        problem = error.messages[0]
    else:
        request.session.pop(REFUSED_NAME, None)
        return HttpResponse(status=204) if is_fetch(request) else redirect(destination or back)
    if is_fetch(request):
        return HttpResponse(problem, status=409, content_type="text/plain; charset=utf-8")
    if name := request.POST.get("name"):
        request.session[REFUSED_NAME] = name.strip()[:MAX_NAME_LENGTH]
    messages.error(request, problem)
    return redirect(back)
