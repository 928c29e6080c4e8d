"""Everything that changes a lobby. Each locks it, so the last seat and the start happen once."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.accounts import limits
from games.models import Match, Player
from lobbies.live import broadcasts
from lobbies.lobby import roll_call, seating
from lobbies.lobby.seating import set_host
from lobbies.models import Lobby, LobbySeat
from lobbies.tables import access, leaving, starting
from lobbies.tables.errors import BadSettingError, LobbyError, NotAllowedError
from lobbies.tables.lock import locked, locked_by_host, open_new
from lobbies.tables.options import apply_options


@transaction.atomic
def create(host: Player, options: Mapping[str, Any], *, by_token: bool = False) -> Lobby:
    lobby = open_new(Lobby(private=options.get("private", False)), host, options)
    _keep_design_from_strangers(lobby)
    lobby.seats.create(player=host, ready=True, is_program=by_token)
    return lobby


def join(
    lobby: Lobby, player: Player, *, ready: bool, or_wait: bool = False, by_token: bool = False
) -> None:
    """Takes a seat, a bot's if need be. During a match it is a seat for the next one."""
    limits.spend("lobby_changes", player.pk)
    with locked(lobby) as lobby:
        access.check_may_join(lobby, player, player.name)
        lobby.sent_out.remove(player)
        if seat := lobby.seats.filter(player=player).first():
            seat.ready, seat.is_program = seat.ready or ready, by_token
            seat.save()
        elif seating.make_room(lobby, lobby.max_players - 1):
            # Whoever joins a table that has played must not hold up its rematch.
            ready = ready or lobby.host is None or lobby.match_id is not None
            lobby.seats.create(player=player, ready=ready, is_program=by_token)
            lobby.waiting.remove(player)
            lobby.host = lobby.host or player
        elif or_wait:
            lobby.waiting.add(player)
        else:
            raise LobbyError("full", _("This lobby is full. You can still watch."))


def leave(lobby: Lobby, player: Player) -> None:
    """Also leaves the match that is on."""
    limits.spend("lobby_changes", player.pk)
    give_up_seat(lobby, player)


def give_up_seat(lobby: Lobby, player: Player) -> None:
    """As `leave`, but it counts against no limit."""
    with locked(lobby) as lobby:
        seating.unseat(lobby, player)
    if match := lobby.running_match:
        leaving.leave(match, player)


def leave_with_match(match_id: str, player: Player) -> None:
    """Leaving a match leaves its lobby. A player who is alone there keeps it, to play again."""
    lobby = Lobby.objects.filter(match=match_id, seats__player=player).first()
    if lobby and lobby.seats.exclude(player=None).count() > 1:
        with suppress(LobbyError), locked(lobby) as current:  # it may have closed
            seating.unseat(current, player)


def set_ready(lobby: Lobby, player: Player, ready: bool) -> None:
    limits.spend("lobby_changes", player.pk)
    with locked(lobby) as lobby:
        if not lobby.seats.filter(player=player).update(ready=ready or lobby.host_id == player.pk):
            raise NotAllowedError("not_seated", _("Join in first."))


def configure(lobby: Lobby, host: Player, options: Mapping[str, Any]) -> None:
    with locked_by_host(lobby, host) as lobby:
        if options.get("private") and not lobby.private:
            broadcasts.lobby_changed(lobby)  # while it is still on the list
        was_private, lobby.private = lobby.private, options.get("private", lobby.private)
        apply_options(lobby, options)
        if was_private and not lobby.private and _has_link_only_design(lobby):
            problem = _("Only a maze or mall from the gallery can be played in a public lobby.")
            raise BadSettingError("private", problem)
        _keep_design_from_strangers(lobby)
        seating.part_blocked_pairs(lobby)
        if not seating.make_room(lobby, lobby.max_players):
            problem = ngettext(
                "That game is for %(count)d player at most.",
                "That game is for %(count)d players at most.",
                lobby.max_players,
            )
            raise BadSettingError("game", problem % {"count": lobby.max_players})
        seating.seat_those_waiting(lobby)


def _has_link_only_design(lobby: Lobby) -> bool:
    designs = (lobby.design, lobby.deal and lobby.deal.custom_design)
    return any(design and design.is_link_only for design in designs)


def _keep_design_from_strangers(lobby: Lobby) -> None:
    """Strangers see only what a moderator has seen, so any other design makes a lobby private."""
    if not lobby.private and _has_link_only_design(lobby):
        broadcasts.lobby_changed(lobby)  # while it is still on the list
        lobby.private = True
        lobby.save()


def add_bots(lobby: Lobby, host: Player, count: int = 1) -> None:
    with locked_by_host(lobby, host) as lobby:
        if lobby.seats.count() + count > lobby.max_players:
            raise LobbyError("full", _("This lobby is full."))
        seating.add_bots(lobby, count)


def remove(lobby: Lobby, host: Player, seat_id: int) -> None:
    """Frees a seat, also in the match that is on. Only among friends can its player come back."""
    with locked_by_host(lobby, host) as lobby:
        seat = _other_seat(lobby, seat_id)
        seat.delete()
        if seat.player:
            (lobby.sent_out if lobby.private else lobby.barred).add(seat.player)
            text = gettext_noop("The host has removed you from lobby %(code)s.")
            seating.tell_about(lobby, seat.player, text)
        seating.seat_those_waiting(lobby)
    if seat.player and (match := lobby.running_match):
        leaving.leave(match, seat.player)


def let_back_in(lobby: Lobby, host: Player, player_id: int) -> None:
    """They take a seat again themselves, since they may have moved on."""
    with locked_by_host(lobby, host) as lobby:
        if player := lobby.barred.filter(pk=player_id).first():
            lobby.barred.remove(player)
            seating.tell_about(lobby, player, gettext_noop("You can join lobby %(code)s again."))


def hand_over(lobby: Lobby, host: Player, seat_id: int) -> None:
    with locked_by_host(lobby, host) as lobby:
        seat = _other_seat(lobby, seat_id)
        if seat.player is None:
            raise LobbyError("bot", _("A bot cannot be the host."))
        set_host(lobby, seat)


def _other_seat(lobby: Lobby, seat_id: int) -> LobbySeat:
    seat = lobby.seats.filter(pk=seat_id).first()
    if seat is None or seat.player_id == lobby.host_id:
        raise LobbyError("no_such_seat", _("Pick another player who is still here."))
    return seat


def start(lobby: Lobby, host: Player, *, by_token: bool = False) -> Match:
    """Also the rematch, for those who are still there."""
    with locked_by_host(lobby, host) as lobby:
        _keep_design_from_strangers(lobby)  # it may have left the gallery
        settings, seats = starting.take_settings(lobby), lobby.seats.select_related("player")
        called = roll_call.take(lobby, seats)
        if called.obstacle:
            raise called.obstacle
        limits.spend("matches", host.pk)
        if lobby.match_id:
            seating.regroup(lobby, [player.pk for player in called.gone])
            seats = seats.all()  # read again
        match = starting.start(
            settings._replace(is_public=not lobby.private),
            [seat.player for seat in seats],
            programs=[host.pk] if by_token else [],
            played=lobby.played.count(),
        )
        lobby.played.create(match=match)
        broadcasts.match_started(lobby, match)
        lobby.match = match
    return match


@transaction.atomic
def start_after(lobby: Lobby, host: Player, last: str, *changes: Mapping[str, Any]) -> Match:
    """Starts the match that follows the one with the id `last`, or gives it if it has started.

    The `changes` to its settings are made first, one after the other.
    """
    with locked_by_host(lobby, host) as lobby:
        if lobby.match and lobby.match.id != last:
            return lobby.match
    for options in filter(None, changes):
        configure(lobby, host, options)
    return start(lobby, host)


@transaction.atomic
def quick_start(player: Player, options: Mapping[str, Any], bots: int) -> Match:
    """A match in one step. Its private lobby is there for the rematch and the next level."""
    lobby = create(player, {**options, "private": True})
    add_bots(lobby, player, max(bots, lobby.min_players - 1))
    return start(lobby, player)
