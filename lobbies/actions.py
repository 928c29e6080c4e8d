"""Everything that changes a lobby. Each locks it, so the last seat and the start happen once."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts import limits
from games.models import Match, Player
from lobbies import codes, leaving, notices, rounds, seating
from lobbies.errors import BadSettingError, LobbyError, NotAllowedError
from lobbies.models import Departure, Lobby, LobbySeat, QueuePlace
from lobbies.options import apply_options
from lobbies.parties import members
from lobbies.seating import locked, set_host


@transaction.atomic
def create(host: Player, options: Mapping[str, Any], *, seated: bool = True) -> Lobby:
    limits.spend("lobbies", host.pk)
    lobby = Lobby(host=host)
    apply_options(lobby, options)
    while Lobby.objects.filter(code=lobby.code).exists():
        lobby.code = codes.new_code()
    lobby.save()
    if seated:
        lobby.seats.create(player=host, ready=True)
    notices.lobby_changed(lobby)
    return lobby


def join(lobby: Lobby, player: Player, *, ready: bool, or_wait: bool = False) -> None:
    """Takes a seat, a bot's if need be. During a match it is a seat for the next one."""
    limits.spend("lobby_changes", player.pk)
    with locked(lobby) as lobby:
        if lobby.barred.filter(pk=player.pk).exists():
            raise NotAllowedError("removed", _("The host removed you from this lobby."))
        seating.check_name(lobby, player.name, player)
        if seat := lobby.seats.filter(player=player).first():
            seat.ready = seat.ready or ready
            seat.save()
        elif seating.make_room(lobby, lobby.max_players - 1):
            # Whoever comes late goes off to watch, and must not hold up the rematch from there.
            ready = ready or lobby.host is None or lobby.running_match is not None
            lobby.seats.create(player=player, ready=ready)
            lobby.waiting.remove(player)
            lobby.host = lobby.host or player
        elif or_wait:
            lobby.waiting.add(player)
        else:
            raise LobbyError("full", _("Every seat is taken. You can still watch."))


def leave(lobby: Lobby, player: Player) -> None:
    """Also leaves the match that is on."""
    limits.spend("lobby_changes", player.pk)
    _unseat(lobby, player)


def evict(player: Player) -> None:
    """Frees every seat of a banned or deleted player, and closes what that leaves empty."""
    QueuePlace.objects.filter(player=player).delete()
    for seat in LobbySeat.objects.filter(player=player, lobby__party__isnull=False):
        members.leave(seat.lobby.party, player, keeps_results=False)
    for lobby in Lobby.objects.tables().expecting(player):
        with suppress(LobbyError):  # it has closed meanwhile
            _unseat(lobby, player)
        if not lobby.seats.exclude(player=None).exists():
            close(lobby)


def _unseat(lobby: Lobby, player: Player) -> None:
    with locked(lobby) as lobby:
        seating.unseat(lobby, player)
    if match := lobby.running_match:
        leaving.leave(match, player)


def move_seats(guest: Player, account: Player) -> None:
    """For a guest who logs in. Where the account sits already, the guest's seat is freed."""
    Lobby.objects.filter(host=guest).update(host=account)
    for lobby in Lobby.objects.expecting(guest):
        with suppress(LobbyError), locked(lobby) as current:  # it may have closed
            if not current.seats.filter(player=account).exists():
                current.seats.filter(player=guest).update(player=account)
            if current.waiting.filter(pk=guest.pk).exists():
                current.waiting.add(account)
            seating.unseat(current, guest)
    own = Departure.objects.filter(player=account).values("match")
    Departure.objects.filter(player=guest).exclude(match__in=own).update(player=account)
    if not QueuePlace.objects.filter(player=account).exists():
        QueuePlace.objects.filter(player=guest).update(player=account)


def set_ready(lobby: Lobby, player: Player, ready: bool) -> None:
    limits.spend("lobby_changes", player.pk)
    with locked(lobby) as lobby:
        if not lobby.seats.filter(player=player).update(ready=ready or lobby.host_id == player.pk):
            raise NotAllowedError("not_seated", _("Take a seat first."))


def configure(lobby: Lobby, host: Player, options: Mapping[str, Any]) -> None:
    with locked(lobby, host=host) as lobby:
        apply_options(lobby, options)
        if not seating.make_room(lobby, lobby.max_players):
            problem = ngettext(
                "That game is for %(count)d player at most.",
                "That game is for %(count)d players at most.",
                lobby.max_players,
            )
            raise BadSettingError("game", problem % {"count": lobby.max_players})
        seating.seat_those_waiting(lobby)


def add_bots(lobby: Lobby, host: Player, count: int = 1) -> None:
    with locked(lobby, host=host) as lobby:
        if lobby.seats.count() + count > lobby.max_players:
            raise LobbyError("full", _("Every seat is taken."))
        seating.add_bots(lobby, count)


def remove(lobby: Lobby, host: Player, seat_id: int) -> None:
    """Frees a seat. In a public lobby its player cannot come back; among friends they can."""
    with locked(lobby, host=host) as lobby:
        seat = _other_seat(lobby, seat_id)
        if seat.player and not lobby.private:
            lobby.barred.add(seat.player)
        seat.delete()
        if seat.player:
            text = gettext_noop("The host has removed you from lobby %(code)s.")
            seating.tell_about(lobby, seat.player, text)
        seating.seat_those_waiting(lobby)


def hand_over(lobby: Lobby, host: Player, seat_id: int) -> None:
    with locked(lobby, host=host) as lobby:
        seat = _other_seat(lobby, seat_id)
        if seat.player is None:
            raise LobbyError("bot", _("A bot cannot be the host."))
        set_host(lobby, seat)


def _other_seat(lobby: Lobby, seat_id: int) -> LobbySeat:
    seat = lobby.seats.filter(pk=seat_id).first()
    if seat is None or seat.player_id == lobby.host_id:
        raise LobbyError("no_such_seat", _("Nobody else is in that seat."))
    return seat


def close(lobby: Lobby) -> None:
    """Deletes a lobby. A match that is running plays on."""
    with transaction.atomic():
        notices.lobby_changed(lobby)
        Lobby.objects.filter(pk=lobby.pk).delete()


def why_not_start(lobby: Lobby, seats: list[LobbySeat]) -> LobbyError | None:
    if lobby.running_match:
        return LobbyError("running", _("A match is on."))
    bots_fill_in = lobby.match_id and lobby.kind.bots
    if (missing := lobby.min_players - len(seats)) > 0 and not bots_fill_in:
        text = ngettext("Needs %d more player or bot.", "Needs %d more players or bots.", missing)
        return LobbyError("too_few", text % missing)
    if waiting := [seat.player.name for seat in seats if seat.player and not seat.ready]:
        # Translators: ", " stands between the items of a list.
        return LobbyError("not_ready", _("Not ready yet: %s.") % _(", ").join(waiting))
    return None


def start(lobby: Lobby, host: Player, *, by_token: bool = False) -> Match:
    """Also the rematch, for those who are still there."""
    with locked(lobby, host=host) as lobby:
        apply_options(lobby, {})  # its tile set or layout may have been withdrawn
        seating.regroup(lobby)
        seats = list(lobby.seats.select_related("player"))
        if problem := why_not_start(lobby, seats):
            raise problem
        lineup = [seat.player for seat in seats]
        match = rounds.deal(
            lobby, lineup, lobby.rounds.count(), token_of=host if by_token else None
        )
        lobby.rounds.create(match=match)
        notices.match_started(lobby, match, previous=lobby.match)
        lobby.match, lobby.deal = match, None
    return match


@transaction.atomic
def start_after(lobby: Lobby, host: Player, last: str, options: Mapping[str, Any]) -> Match:
    """Starts the match that follows the one with the id `last`, or gives it if it has started."""
    with locked(lobby, host=host) as lobby:
        if lobby.match and lobby.match.id != last:
            return lobby.match
    if options:
        configure(lobby, host, options)
    return start(lobby, host)


@transaction.atomic
def quick_start(player: Player, options: Mapping[str, Any], bots: int) -> Match:
    """A match in one step. Its private lobby is there for the rematch and the next level."""
    lobby = create(player, {**options, "private": True})
    add_bots(lobby, player, max(bots, lobby.min_players - 1))
    return start(lobby, player)
