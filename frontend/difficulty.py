"""The difficulty with bots, which is chosen beside a Play button and remembered."""

from typing import Any

from django.http import HttpRequest

from games.bots.team import DIFFICULTIES
from games.models.match import DIFFICULTY_CHOICES


def chosen(request: HttpRequest) -> str:
    if (posted := request.POST.get("difficulty")) in DIFFICULTIES:
        request.session["difficulty"] = posted
    return str(request.session.get("difficulty", "normal"))


def choice(request: HttpRequest) -> dict[str, Any]:
    """The `difficulty` of `lobbies/_difficulty.html`."""
    return {"choices": DIFFICULTY_CHOICES, "chosen": chosen(request)}
