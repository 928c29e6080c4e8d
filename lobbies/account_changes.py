"""What becomes of a player's seats when they log in, are banned or are deleted."""

from contextlib import suppress

from games.models import Player
from lobbies.live import broadcasts
from lobbies.lobby import actions, seating
from lobbies.models import Departure, Lobby, Member, Party, QueueTicket
from lobbies.parties import members
from lobbies.queue import tickets
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked


def evict(player: Player) -> None:
    """Frees every seat of a banned or deleted player, and closes what that leaves empty."""
    tickets.leave(player)
    for party in Party.objects.filter(members__player=player):
        with suppress(LobbyError):  # it has closed meanwhile
            members.leave(party, player, keeps_results=False)
    for lobby in Lobby.objects.expecting(player):
        with suppress(LobbyError):
            actions.give_up_seat(lobby, player)
        if not lobby.seats.exclude(player=None).exists():
            lobby.delete()


def move_seats(guest: Player, account: Player) -> None:
    """For a guest who logs in. Where the account sits already, the guest's seat is freed."""
    for model in (Lobby, Party):
        model.objects.filter(host=guest).update(host=account)
    for lobby in Lobby.objects.expecting(guest):
        with suppress(LobbyError), locked(lobby) as current:  # it may have closed
            if not current.seats.filter(player=account).exists():
                current.seats.filter(player=guest).update(player=account)
            if current.waiting.filter(pk=guest.pk).exists():
                current.waiting.add(account)
            seating.unseat(current, guest)
    for party in Party.objects.filter(members__player=guest):
        with suppress(LobbyError), locked(party):
            mine = Member.objects.filter(party=party, player=account)
            if not mine.current().exists():
                mine.delete()
                party.members.filter(player=guest).update(player=account)
    own = Departure.objects.filter(player=account).values("match")
    Departure.objects.filter(player=guest).exclude(match__in=own).update(player=account)
    if not QueueTicket.objects.filter(player=account).exists():
        QueueTicket.objects.filter(player=guest).update(player=account)


def follow_moderation(player: Player) -> None:
    """After a ban or a new name."""
    if not player.is_active:
        evict(player)
    for lobby in Lobby.objects.filter(seats__player=player):
        broadcasts.lobby_changed(lobby)
