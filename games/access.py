"""Who may look at a match."""

from games import daily
from games.models import Match, Player


def may_watch(match: Match, player: Player | None) -> bool:
    """Pages, the API and sockets all ask here. But for today's daily maze, the id is enough."""
    if match.day is None or not daily.is_hidden(match.day, player):
        return True
    return player is not None and any(seat.player_id == player.pk for seat in match.seats.all())
