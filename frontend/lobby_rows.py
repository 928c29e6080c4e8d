"""The rows of the list of lobbies. They are the same for everybody, so each is drawn once."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe

from games.rules.commands import COLOURS
from lobbies.lobby import listing


@lru_cache(maxsize=1000)
def draw(row: listing.Listed, language: str) -> str:
    context = {"lobby": row, "colour": COLOURS[row.number % len(COLOURS)]}
    with translation.override(language):
        return render_to_string("frontend/lobbies/_listed.html", context).strip()  # a plain `str`


def draw_all() -> SafeString:
    rows, language = listing.listed(), translation.get_language()
    return mark_safe("".join(draw(row, language) for row in rows))
