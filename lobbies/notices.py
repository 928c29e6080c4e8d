"""Tells open pages about a lobby, once the change is committed."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Final

from django.dispatch import receiver

from games.accounts.notices import told
from games.models import Match, plain
from lobbies import listing, places, protocol
from lobbies.live.bus import News, bus
from lobbies.models import Lobby

CHANGED: Final = News(protocol.encode(protocol.Changed()))
WHILE_IT_MATTERS: Final = timedelta(hours=1)  # for how long a notice about a table is shown


def lobby_changed(lobby: Lobby, *, was_public: bool = False) -> None:
    bus.publish_on_commit(lobby.place, CHANGED._replace(first_for=seated_in(lobby)))
    if lobby.match and lobby.match.is_over:  # its result shows who may start the next
        bus.publish_on_commit(places.match(lobby.match.id), CHANGED)
    if was_public or not lobby.private:
        listing.note_change()  # again when the news comes: it may be read before the commit
        bus.publish_on_commit(places.LOBBY_LIST, CHANGED)


def seated_in(lobby: Lobby) -> list[int]:
    sql = "SELECT player_id FROM lobbies_lobbyseat WHERE lobby_id = %s AND player_id IS NOT NULL"
    return [player_id for (player_id,) in plain.fetch(sql, [lobby.pk])]


def match_started(lobby: Lobby, match: Match, previous: Match | None) -> None:
    """Those still looking at the previous match's result come along too."""
    news = News(protocol.encode(protocol.NextMatch(match.id)))
    bus.publish_on_commit(lobby.place, news)
    if previous:
        bus.publish_on_commit(places.match(previous.id), news)


def reach(player_ids: Sequence[int], message: protocol.ServerMessage) -> None:
    """On every socket that these players have open."""
    bus.publish_on_commit(places.EVERYWHERE, News(protocol.encode(message), only_for=player_ids))


@receiver(told)
def _on_notice(player_id: int, **_signal: Any) -> None:
    reach([player_id], protocol.Notice())
