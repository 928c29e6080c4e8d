"""Who sits in a lobby. Whatever changes a seat must hold the lobby's lock."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from games.accounts.notices import tell
from games.models import Player
from games.models.relationship import Block
from lobbies.live import presence
from lobbies.live.broadcasts import WHILE_IT_MATTERS
from lobbies.models import Lobby, LobbySeat
from lobbies.tables.access import is_name_taken
from lobbies.tables.errors import LobbyError
from lobbies.tables.lock import locked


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
            tell_about(lobby, player, gettext_noop("There is room now! You are in lobby %(code)s."))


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


def regroup(lobby: Lobby, gone: Collection[int]) -> None:
    """Before a rematch: the seats of those who have gone pass to those who wait, or to bots."""
    lobby.waiting.remove(*gone)
    for seat in lobby.seats.filter(player__in=gone).select_related("player"):
        seat.delete()
        text = gettext_noop("You were away, so lobby %(code)s has played on without you.")
        tell_about(lobby, seat.player, text)  # type: ignore[arg-type]
    seat_those_waiting(lobby)
    if lobby.kind.bots:
        add_bots(lobby, lobby.min_players - lobby.seats.count())


def part_blocked_pairs(lobby: Lobby) -> None:
    """In a public lobby whoever has blocked somebody moves on, unless they are its host."""
    people = set() if lobby.private else {*lobby.names(), *(p.pk for p in lobby.waiting.all())}
    for block in Block.objects.filter(player__in=people, other__in=people).order_by("pk"):
        if {block.player_id, block.other_id} <= people:
            goes = block.other if block.player_id == lobby.host_id else block.player
            people.remove(goes.pk)
            unseat(lobby, goes)
            text = gettext_noop("You are no longer in lobby %(code)s.")
            tell(goes, text, lasts=WHILE_IT_MATTERS, code=lobby.code)


@receiver(post_save, sender=Block)
def _on_block(instance: Block, **_signal: Any) -> None:
    shared = Lobby.objects.expecting(instance.player).expecting(instance.other)
    for lobby in shared.filter(private=False).order_by("pk"):
        with suppress(LobbyError), locked(lobby) as current:  # it may have closed
            part_blocked_pairs(current)
