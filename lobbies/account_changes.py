"""What becomes of a player's seats when they log in or out, are banned or are deleted."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from games import kinds
from games.models import Match, Player
from lobbies.live import broadcasts
from lobbies.lobby import actions, seating
from lobbies.models import Departure, Lobby, Party, QueueTicket
from lobbies.parties import members
from lobbies.queue import tickets
from lobbies.tables import access, leaving
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked


def evict(player: Player, *, hide: bool = True) -> None:
    """Frees every seat of somebody who will not be back, and closes what that leaves empty."""
    tickets.leave(player)
    for match in Match.objects.played_by(player).filter(game__in=kinds.where(lambda k: k.lobby)):
        leaving.leave(match, player)
    for party in Party.objects.filter(members__player=player):
        with suppress(LobbyError):  # it has closed meanwhile
            members.leave(party, player, hide=hide)
    for lobby in Lobby.objects.expecting(player):
        with suppress(LobbyError):
            actions.give_up_seat(lobby, player)
            with locked(lobby) as current:
                if not current.people:
                    current.delete()


@receiver(user_logged_out)
def _on_logout(user: Player | None, **_signal: Any) -> None:
    if user and user.is_guest:  # who cannot log in again
        evict(user, hide=False)


def move_seats(guest: Player, account: Player) -> None:
    """For a guest who logs in. Where the account sits already, the guest's seat is freed.

    Where either of the two was removed, logging in is no way back.
    """
    own = Departure.objects.filter(player=account).values("match")
    Departure.objects.filter(player=guest).exclude(match__in=own).update(player=account)
    for model in (Lobby, Party):
        model.objects.filter(host=guest).exclude(barred=account).update(host=account)
        for gathering in model.objects.filter(barred=guest):
            with suppress(LobbyError), locked(gathering) as current:  # it may have closed
                if not access.role_of(current, account).is_in:
                    current.barred.add(account)
    for lobby in Lobby.objects.filter(sent_out=guest):
        with suppress(LobbyError), locked(lobby):
            if not access.role_of(lobby, account).is_in:
                lobby.sent_out.add(account)
    for lobby in Lobby.objects.expecting(guest):
        with suppress(LobbyError):
            _move_lobby_seat(lobby, guest, account)
    for party in Party.objects.filter(members__player=guest):
        with suppress(LobbyError):
            _move_membership(party, guest, account)
    if not QueueTicket.objects.filter(player=account).exists():
        QueueTicket.objects.filter(player=guest).update(player=account)


def _move_lobby_seat(lobby: Lobby, guest: Player, account: Player) -> None:
    with locked(lobby) as lobby:
        is_barred = lobby.barred.contains(account)
        if not (is_barred or lobby.seats.filter(player=account).exists()):
            lobby.sent_out.remove(account)
            if lobby.seats.filter(player=guest).update(player=account):
                lobby.waiting.remove(account)
            else:
                lobby.waiting.add(account)
        seating.unseat(lobby, guest)
        seating.part_blocked_pairs(lobby)
    if is_barred and (match := lobby.running_match):
        leaving.leave(match, account)  # whose seat it is by now


def _move_membership(party: Party, guest: Player, account: Player) -> None:
    """Of two memberships the account's stays, unless only the guest's is current."""
    with locked(party) as party:
        is_barred = party.barred.contains(account)
        own, guests = party.members.filter(player=account), party.members.filter(player=guest)
        if not is_barred and guests.current().exists():
            own.exclude(left_at=None).delete()
        if not own.exists():
            guests.update(player=account)
    if is_barred or party.is_hosted_by(account):
        members.leave(party, account)


def follow_moderation(player: Player) -> None:
    """After a ban or a new name."""
    if not player.is_active:
        evict(player)
    for lobby in Lobby.objects.filter(seats__player=player):
        broadcasts.lobby_changed(lobby)
