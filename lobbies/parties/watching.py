"""Every table of a round has the same deal, so its matches are secret until the last one ends."""

from typing import Any

from django.dispatch import receiver

from games.matches.endings import match_ended
from games.models import Match, Player
from games.models.match import Unranked
from lobbies import protocol
from lobbies.live import broadcasts
from lobbies.models import Party, PartyTable


def _party_playing(match: Match) -> Party | None:
    if match.unranked not in (Unranked.SHARED, Unranked.SEEN):  # spares other matches the query
        return None
    table = PartyTable.objects.filter(match=match).select_related("party").first()
    return table.party if table and table.round == table.party.round else None


def may_watch(match: Match, player: Player | None) -> bool:
    """Its own players and the host may, and so may those whose own table has finished."""
    if player and any(seat.player_id == player.pk for seat in match.seats.all()):
        return True
    party = _party_playing(match)
    if party is None or not party.running.exists():
        return True
    if player is None:
        return False
    finished = party.latest.exclude(match__in=party.running).filter(match__seats__player=player)
    return party.is_hosted_by(player) or finished.exists()


@receiver(match_ended)
def announce_last_table(match: Match, **_signal: Any) -> None:
    """Places are known, and everybody's page changes, at a round's end."""
    party = _party_playing(match)
    if party and not party.running.exists():
        waiting = party.latest.filter(match__unannounced__isnull=False)
        if not waiting.exists():
            broadcasts.send_to_players(list(party.names()), protocol.Changed())
