"""Who sits in a lobby. Whatever changes a seat must hold the lobby's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import limits
from games.accounts.names import MAX_NAME_LENGTH, look_alike
from games.accounts.notices import tell
from games.models import Player, Seat
from lobbies import notices, presence
from lobbies.errors import LobbyError, NotAllowedError
from lobbies.models import Lobby, LobbySeat
from lobbies.notices import WHILE_IT_MATTERS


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


def tell_about(lobby: Lobby, player: Player, text: str) -> None:
    tell(player, text, lobby.get_absolute_url(), lasts=WHILE_IT_MATTERS, code=lobby.code)


def make_room(lobby: Lobby, most: int) -> bool:
    """Sends bots away until at most this many seats are taken, if that is enough."""
    if lobby.seats.exclude(player=None).count() > most:
        return False
    surplus = max(0, lobby.seats.count() - most)
    for bot in list(lobby.seats.filter(player=None).reverse()[:surplus]):
        bot.delete()
    return True


def add_bots(lobby: Lobby, count: int) -> None:
    LobbySeat.objects.bulk_create(LobbySeat(lobby=lobby, ready=True) for _bot in range(count))


def is_name_taken(lobby: Lobby, name: str, player: Player | None) -> bool:
    others = (seat.player for seat in lobby.seats.select_related("player") if seat.player != player)
    return any(other and look_alike(other.name, name) for other in others)


def check_name(lobby: Lobby, name: str, player: Player | None) -> None:
    if len(name) <= MAX_NAME_LENGTH and is_name_taken(lobby, name, player):
        raise LobbyError("name_taken", _("Somebody here has that name. Add a letter to yours."))


def seat_those_waiting(lobby: Lobby) -> None:
    wishes = Lobby.waiting.through.objects.filter(lobby=lobby).select_related("player")
    for wish in wishes.order_by("pk"):
        player = wish.player
        if not is_name_taken(lobby, player.name, player) and make_room(
            lobby, lobby.max_players - 1
        ):
            wish.delete()
            lobby.seats.create(player=player, ready=True)
            tell_about(lobby, player, gettext_noop("You have a seat in lobby %(code)s now."))


def unseat(lobby: Lobby, player: Player) -> None:
    lobby.seats.filter(player=player).delete()
    lobby.waiting.remove(player)
    seat_those_waiting(lobby)
    if lobby.host_id in (player.pk, None) and not hasattr(lobby, "party"):
        people = lobby.seats.exclude(player=None)
        here = people.filter(player__in=presence.in_lobby(lobby))
        set_host(lobby, here.first() or people.first())


def set_host(lobby: Lobby, seat: LobbySeat | None) -> None:
    lobby.host = seat.player if seat else None
    if seat and seat.player:
        seat.ready = True  # a host says so by starting
        seat.save()
        tell_about(lobby, seat.player, gettext_noop("You are the host of lobby %(code)s now."))


def gone_since_last_match(lobby: Lobby) -> set[int]:
    """The ids of those who were here and are not. A program has a socket only while it plays."""
    if lobby.match_id is None:
        return set()
    now, seen = timezone.now(), presence.last_seen(lobby.all_places)
    programs = Seat.objects.filter(match=lobby.match_id, by_token=True)
    gone = {player_id for player_id, until in seen.items() if until <= now}
    return gone and gone - set(programs.values_list("player", flat=True))


def regroup(lobby: Lobby) -> None:
    """Before a rematch: the seats of those who have gone pass to those who wait, or to bots."""
    gone = gone_since_last_match(lobby) - {lobby.host_id}
    lobby.waiting.remove(*gone)
    for seat in lobby.seats.filter(player__in=gone).select_related("player"):
        seat.delete()
        text = gettext_noop("You were away, so lobby %(code)s has played on without you.")
        tell_about(lobby, seat.player, text)  # type: ignore[arg-type]
    seat_those_waiting(lobby)
    if lobby.match_id and lobby.kind.bots:
        add_bots(lobby, lobby.min_players - lobby.seats.count())
