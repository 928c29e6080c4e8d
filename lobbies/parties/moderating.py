"""What a party's host does about names and chat."""

from typing import Final, NamedTuple

from django.db.models import QuerySet, Value
from django.db.models.functions import Concat

from games.accounts import guests
from lobbies import protocol
from lobbies.live import broadcasts
from lobbies.models import Asker, ChatLine, Party, topics
from lobbies.parties import members, naming
from lobbies.tables import access
from lobbies.tables.lock import locked_by_host

CHAT_LINES_SHOWN: Final = 100


class Said(NamedTuple):
    name: str
    text: str


def rename(party: Party, host: Asker, member_id: int, typed: str) -> None:
    with locked_by_host(party, host) as party:
        member = members.find(party, member_id)
        if typed == member.name:
            return
        member.name = guests.clean_name(typed)
        access.check_name(party, member.name, member.player)
        naming.save(member)
        broadcasts.send_to_players([member.player_id], protocol.Changed())


def hide(party: Party, host: Asker, member_id: int, on: bool) -> None:
    """Takes somebody off the screen and out of the results. Nobody's points change."""
    with locked_by_host(party, host) as party:
        party.members.filter(pk=member_id).update(is_hidden=on)


def chat_lines(party: Party) -> QuerySet[ChatLine]:
    at_its_tables = party.tables.values(topic=Concat(Value(topics.MATCH_PREFIX), "match"))
    return ChatLine.objects.filter(topic__in=at_its_tables)


def recent_chat(party: Party) -> list[Said]:
    """Of every table, the newest first, under the names that the host knows."""
    lines = list(chat_lines(party).select_related("author").order_by("-pk")[:CHAT_LINES_SHOWN])
    names = dict(party.members.values_list("player", "name")) if lines else {}
    return [Said(names.get(line.author_id, line.author.name), line.text) for line in lines]
