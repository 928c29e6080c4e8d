"""The panel that says how a match went."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import SimpleLazyObject

from games.matches import replay
from games.models import Match, Player
from games.results import cache
from games.results.summary import summarise

TEMPLATE = "frontend/_result.html"


def context(match: Match, viewer: Player | None) -> dict[str, Any]:
    return {
        "match": match,
        "result": summarise(match, viewer),
        "names": replay.who_played(match),
        # Only if the panel asks, and once for all who look: it folds the whole log.
        "review": SimpleLazyObject(
            lambda: cache.remember(["review", match.id], lambda: replay.load(match).review)
        ),
    }


def draw(match_id: str, viewer: Player | None, language: str) -> str:
    """For a solo run's socket. That carries no CSRF token, so the page fills its own in."""
    match = Match.objects.with_details().get(pk=match_id)
    visitor = {"user": viewer or AnonymousUser(), "csrf_token": "blank"}
    with translation.override(language):
        return render_to_string(TEMPLATE, context(match, viewer) | visitor).strip()  # a plain `str`
