"""What the Maze's page is told of a solo run, beyond what its socket says."""

from typing import Any, NamedTuple

from django.urls import reverse

from games.kind_types import Kind
from games.matches import ghosts
from games.models import LayoutVersion, Match
from games.results import cache, challenges
from games.results.bests import best_on
from games.results.boards import Leaderboard


class Restart(NamedTuple):
    url: str  # a POST there starts the next run
    at_any_time: bool  # on a fixed layout, giving up early would be a way to pick one's start


def restart_of(kind: Kind, layout: LayoutVersion | None, *, fresh: bool) -> Restart:
    query = {"fresh": "1"} if fresh else {}
    if layout and kind.design and layout.design.slug != kind.design.built_in:
        query = {"layout": layout.design.slug}
    return Restart(reverse(kind.pages.start_route, query=query), at_any_time=layout is None)


def restart_after(match: Match) -> Restart | None:
    """Only its editor can deal a draft again."""
    if not match.kind.starts_alone or match.is_draft:
        return None
    if match.ghost_id:
        return Restart(reverse("challenge", args=[match.ghost_id]), at_any_time=True)
    return restart_of(match.kind, match.layout, fresh=match.is_fresh)


def describe(match: Match) -> dict[str, Any]:
    """With its ghost, and the split times to beat: the ghost's, or those of the runner's best."""
    found: dict[str, Any] = {"id": match.id, "ghost": None, "splits": []}
    if ghost := challenges.ghost_of(match):
        steps, found["splits"] = _trace(ghost.match_id)
        time_ms = challenges.clean_time(ghost)
        found["ghost"] = {"name": ghost.name, "steps": steps, "time_ms": time_ms}
    elif match.kind.pages.has_splits:
        runner = match.seats.all()[0].player
        best = runner and best_on(Leaderboard(match.game), runner)
        if best and best.match_id != match.id:
            found["splits"] = _trace(best.match_id).splits
    return found


def _trace(match_id: str) -> ghosts.Trace:
    """A finished log never changes, so the key needs no version."""
    return cache.remember(["trace", match_id], lambda: ghosts.trace(Match.objects.get(pk=match_id)))
