"""Tells open pages about a lobby or a party, once the change is committed."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Final

from django.db.models.signals import post_save, pre_delete
from django.dispatch import Signal, receiver

from games.accounts.notices import told
from games.models import Match
from lobbies import protocol
from lobbies.live.bus import News, bus
from lobbies.models import Lobby, Party, topics

CHANGED: Final = News(protocol.encode(protocol.Changed()))
WHILE_IT_MATTERS: Final = timedelta(hours=1)  # for how long a notice about a table is shown

# Sent at once and in this process, so that a player finds their own change in the list.
lobby_list_changed = Signal()


@receiver(post_save, sender=Lobby)
@receiver(pre_delete, sender=Lobby)
def _on_lobby_change(instance: Lobby, **_signal: Any) -> None:
    lobby_changed(instance)


def lobby_changed(lobby: Lobby) -> None:
    bus.publish_on_commit(lobby.topic, CHANGED._replace(first_for=seated_in(lobby)))
    if lobby.match and lobby.match.is_over:  # its result shows who may start the next
        bus.publish_on_commit(topics.match(lobby.match.id), CHANGED)
    if not lobby.private:
        lobby_list_changed.send(Lobby)
        bus.publish_on_commit(topics.LOBBY_LIST, CHANGED)


@receiver(pre_delete, sender=Party)
def party_changed(instance: Party, **_signal: Any) -> None:
    """Not for each save, since up to 200 phones then fetch their page."""
    bus.publish_on_commit(instance.topic, CHANGED)


def seated_in(lobby: Lobby) -> list[int]:
    return list(lobby.seats.filter(player__isnull=False).values_list("player", flat=True))


def match_started(lobby: Lobby, match: Match) -> None:
    """Those still looking at the previous match's result come along too."""
    news = News(protocol.encode(protocol.NextMatch(match.id)))
    bus.publish_on_commit(lobby.topic, news)
    if lobby.match_id:
        bus.publish_on_commit(topics.match(lobby.match_id), news)


def send_to_players(player_ids: Sequence[int], message: protocol.ServerMessage) -> None:
    """On every socket that these players have open."""
    bus.publish_on_commit(topics.EVERYWHERE, News(protocol.encode(message), only_for=player_ids))


@receiver(told)
def _on_notice(player_id: int, **_signal: Any) -> None:
    send_to_players([player_id], protocol.Notice())
