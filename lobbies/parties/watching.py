"""Every table of a round has the same deal, so its matches are secret until the last one ends."""

from collections.abc import Sequence

from games.models import Match, Player, Seat
from games.models.match import Unranked
from lobbies import notices, protocol
from lobbies.models import Party, Round


def _party_playing(match: Match) -> Party | None:
    if match.unranked not in (Unranked.SHARED, Unranked.SEEN):  # spares other matches the query
        return None
    found = Round.objects.filter(match=match, lobby__party__isnull=False)
    played = found.select_related("lobby__party").first()
    return played.lobby.party if played and played.number == played.lobby.party.round else None


def may_watch(match: Match, player: Player | None) -> bool:
    """Its own players and the host may, and so may those whose own table has finished."""
    if player and any(seat.player_id == player.pk for seat in match.all_seats):
        return True
    party = _party_playing(match)
    if party is None or not party.running.exists():
        return True
    if player is None:
        return False
    finished = party.latest.exclude(match__in=party.running).filter(match__seats__player=player)
    return player.pk == party.lobby.host_id or finished.exists()


def announce_last_table(match: Match, _seats: Sequence[Seat]) -> None:
    """Subscribes to endings. Places are known, and everybody's page changes, at a round's end."""
    party = _party_playing(match)
    if party and not party.running.exists():
        waiting = party.latest.filter(match__unannounced__isnull=False)
        if not waiting.exists():
            people = party.lobby.seats.values_list("player", flat=True)
            notices.reach(list(people), protocol.Changed())
