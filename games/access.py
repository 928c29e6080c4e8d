"""Who may look at a match."""

from games.models import Match, Player


def may_watch(match: Match, player: Player | None) -> bool:
    """Pages, the API and sockets all ask here. Knowing a match's id is enough."""
    return True
