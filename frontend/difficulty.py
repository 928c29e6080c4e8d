"""The difficulty with bots, which is chosen beside a Play button and remembered."""

from django.http import HttpRequest

from games.bots.team import DIFFICULTIES


def chosen(request: HttpRequest) -> str:
    if (posted := request.POST.get("difficulty")) in DIFFICULTIES:
        request.session["difficulty"] = posted
    return str(request.session.get("difficulty", "normal"))
