"""Everything that changes a lobby. Each locks it, so the last seat and the start happen once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts import limits
from games.matches import dealing
from games.models import Match, Player
from lobbies import codes, notices, presence
from lobbies.errors import BadSettingError, LobbyError, NotAllowedError
from lobbies.models import Lobby, LobbySeat, Round
from lobbies.options import apply_options


@contextmanager
def locked(lobby: Lobby, *, host: Player | None = None) -> Iterator[Lobby]:
    """The lobby as it is now, saved and announced afterwards. With `host`, only for its host."""
    if host:
        limits.spend("lobby_changes", host.pk)
    with transaction.atomic():
        current = Lobby.objects.select_for_update().filter(pk=lobby.pk).first()
        if current is None:
            raise LobbyError("closed", _("This lobby has closed."))
        if host and current.host_id != host.pk:
            raise NotAllowedError("not_host", _("Only the host can do that."))
        was_public = not current.private
        yield current
        notices.lobby_changed(current, was_public=was_public)
        current.save()


@transaction.atomic
def create(host: Player, options: Mapping[str, Any]) -> Lobby:
    limits.spend("lobbies", host.pk)
    lobby = Lobby(host=host)
    apply_options(lobby, options)
    while Lobby.objects.filter(code=lobby.code).exists():
        lobby.code = codes.new_code()
    lobby.save()
    lobby.seats.create(player=host, ready=True)
    notices.lobby_changed(lobby)
    return lobby


def join(lobby: Lobby, player: Player, *, ready: bool) -> None:
    """Takes a seat, a bot's if need be. During a match it is a seat for the next one."""
    limits.spend("lobby_changes", player.pk)
    with locked(lobby) as lobby:
        if lobby.barred.filter(pk=player.pk).exists():
            raise NotAllowedError("removed", _("The host removed you from this lobby."))
        if seat := lobby.seats.filter(player=player).first():
            seat.ready = seat.ready or ready
            seat.save()
            return
        if not _make_room(lobby, lobby.max_players - 1):
            raise LobbyError("full", _("Every seat is taken. You can still watch."))
        # Whoever comes late goes off to watch, and must not hold up the rematch from there.
        ready = ready or lobby.host is None or lobby.running_match is not None
        lobby.seats.create(player=player, ready=ready)
        lobby.host = lobby.host or player


def _make_room(lobby: Lobby, most: int) -> bool:
    """Sends bots away until at most this many seats are taken, if that is enough."""
    if lobby.seats.exclude(player=None).count() > most:
        return False
    surplus = max(0, lobby.seats.count() - most)
    for bot in list(lobby.seats.filter(player=None).reverse()[:surplus]):
        bot.delete()
    return True


def leave(lobby: Lobby, player: Player) -> None:
    limits.spend("lobby_changes", player.pk)
    _unseat(lobby, player)


def evict(player: Player) -> None:
    """Frees every seat of a banned or deleted player, and closes what that leaves empty."""
    for lobby in Lobby.objects.filter(seats__player=player):
        with suppress(LobbyError):  # it has closed meanwhile
            _unseat(lobby, player)
        if not lobby.seats.exclude(player=None).exists():
            close(lobby)


def _unseat(lobby: Lobby, player: Player) -> None:
    with locked(lobby) as lobby:
        lobby.seats.filter(player=player).delete()
        if lobby.host_id in (player.pk, None):
            people = lobby.seats.exclude(player=None)
            here = people.filter(player__in=presence.in_lobby(lobby))
            set_host(lobby, here.first() or people.first())


def set_host(lobby: Lobby, seat: LobbySeat | None) -> None:
    """The lobby must be locked."""
    lobby.host = seat.player if seat else None
    if seat:
        seat.ready = True  # a host says so by starting
        seat.save()


def set_ready(lobby: Lobby, player: Player, ready: bool) -> None:
    limits.spend("lobby_changes", player.pk)
    with locked(lobby) as lobby:
        if not lobby.seats.filter(player=player).update(ready=ready or lobby.host_id == player.pk):
            raise NotAllowedError("not_seated", _("Take a seat first."))


def configure(lobby: Lobby, host: Player, options: Mapping[str, Any]) -> None:
    with locked(lobby, host=host) as lobby:
        apply_options(lobby, options)
        if not _make_room(lobby, lobby.max_players):
            problem = _("That game is for %(count)d players at most.")
            raise BadSettingError("game", problem % {"count": lobby.max_players})


def add_bots(lobby: Lobby, host: Player, count: int = 1) -> None:
    with locked(lobby, host=host) as lobby:
        if lobby.seats.count() + count > lobby.max_players:
            raise LobbyError("full", _("Every seat is taken."))
        LobbySeat.objects.bulk_create(LobbySeat(lobby=lobby, ready=True) for _bot in range(count))


def remove(lobby: Lobby, host: Player, seat_id: int) -> None:
    """Frees a seat. In a public lobby its player cannot come back; among friends they can."""
    with locked(lobby, host=host) as lobby:
        seat = _other_seat(lobby, seat_id)
        if seat.player and not lobby.private:
            lobby.barred.add(seat.player)
        seat.delete()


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
    if (missing := lobby.min_players - len(seats)) > 0:
        text = ngettext("Needs %d more player or bot.", "Needs %d more players or bots.", missing)
        return LobbyError("too_few", text % missing)
    if waiting := [seat.player.username for seat in seats if seat.player and not seat.ready]:
        return LobbyError("not_ready", _("Not ready yet: %s.") % ", ".join(waiting))
    return None


def start(lobby: Lobby, host: Player, *, by_token: bool = False) -> Match:
    """Also the rematch: seats and ready marks stay as they are after a match."""
    with locked(lobby, host=host) as lobby:
        apply_options(lobby, {})  # its tile set or layout may have been withdrawn
        seats = list(lobby.seats.select_related("player"))
        if problem := why_not_start(lobby, seats):
            raise problem
        match = _deal(lobby, [seat.player for seat in seats], by_token)
        Round.objects.create(match=match, lobby=lobby)
        notices.match_started(lobby, match, previous=lobby.match)
        lobby.match = match
    return match


def _deal(lobby: Lobby, lineup: dealing.Lineup, by_token: bool) -> Match:
    design = lobby.design.current if lobby.design else None
    if lobby.kind.design and design is None:
        raise LobbyError("nothing_to_play", _("Choose a tile set or a layout first."))
    if None in lineup and not lobby.kind.bots:
        raise LobbyError("no_bots", _("Bots cannot play this game."))
    return dealing.start(
        lobby.kind,
        lineup,
        design,
        level=lobby.level,
        clock_ms=lobby.clock_seconds and lobby.clock_seconds * 1000,
        is_public=not lobby.private,
        bot_pace=lobby.bot_pace,
        token_of=lobby.host if by_token else None,
    )


@transaction.atomic
def quick_start(player: Player, options: Mapping[str, Any], bots: int) -> Match:
    """A match in one step. Its private lobby is there for the rematch and the next level."""
    lobby = create(player, {**options, "private": True})
    add_bots(lobby, player, max(bots, lobby.min_players - 1))
    return start(lobby, player)
