"""Who sits in a lobby. Whatever changes a seat must hold the lobby's lock."""

from django.utils.translation import gettext_noop

from games.accounts.notices import tell
from games.models import Player
from lobbies.live import presence
from lobbies.live.broadcasts import WHILE_IT_MATTERS
from lobbies.models import Lobby, LobbySeat
from lobbies.tables.people import gone_since_last_match, is_name_taken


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


def seat_those_waiting(lobby: Lobby) -> None:
    wishes = Lobby.waiting.through.objects.filter(lobby=lobby).select_related("player")
    for wish in wishes.order_by("pk"):
        player = wish.player
        if not is_name_taken(lobby.names(), player.name, player) and make_room(
            lobby, lobby.max_players - 1
        ):
            wish.delete()
            lobby.seats.create(player=player, ready=True)
            tell_about(lobby, player, gettext_noop("You have a seat in lobby %(code)s now."))


def unseat(lobby: Lobby, player: Player) -> None:
    lobby.seats.filter(player=player).delete()
    lobby.waiting.remove(player)
    seat_those_waiting(lobby)
    if lobby.host_id in (player.pk, None):
        people = lobby.seats.exclude(player=None)
        here = people.filter(player__in=presence.at(*lobby.all_topics))
        set_host(lobby, here.first() or people.first())


def set_host(lobby: Lobby, seat: LobbySeat | None) -> None:
    lobby.host = seat.player if seat else None
    if seat and seat.player:
        seat.ready = True  # a host says so by starting
        seat.save()
        tell_about(lobby, seat.player, gettext_noop("You are the host of lobby %(code)s now."))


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
