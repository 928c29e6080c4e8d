"""Race ratings on a result and on a profile."""

from typing import Any, Final

from django import template

from frontend.charts import MARGIN
from games.models import Match, Player
from games.models.match import Unranked
from games.results import ratings

CHARTED: Final = 200

register = template.Library()


@register.inclusion_tag("frontend/ratings/_change.html")
def rating_change(match: Match, viewer: Player) -> dict[str, Any]:
    if not (match.is_rated and viewer.is_authenticated and match.seats.filter(player=viewer)):
        return {}
    change = match.rating_changes.filter(player=viewer).first()
    is_held = not change and match.seats.filter(unranked=Unranked.HELD).exists()
    return {"change": change, "is_held": is_held, "rating": ratings.of(viewer)}


@register.inclusion_tag("frontend/ratings/_profile.html")
def rating_chart(player: Player) -> dict[str, Any]:
    history = ratings.history(player)[-CHARTED:]
    if not history:
        return {}
    values = [value for _at, value in history]
    low, high = min(values) // 50 * 50, max(values) // 50 * 50 + 50

    def scaled(part: float) -> str:
        return f"{MARGIN + part * (100 - 2 * MARGIN):.1f}"

    corners = (
        f"{scaled(index / max(1, len(values) - 1))} {scaled((high - value) / (high - low))}"
        for index, value in enumerate(values)
    )
    chart = {"low": low, "high": high, "since": history[0][0], "until": history[-1][0]}
    return chart | {"rating": ratings.of(player), "line": "L".join(corners)}
