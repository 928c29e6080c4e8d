"""Who is on the site now, worked out once for all who look. Bots and programs are not people."""

from typing import Final, NamedTuple, cast

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat

from games.models import Match, Player, Seat
from games.rules.engine import Status
from lobbies.models import Lobby, Presence, QueueTicket, topics

FRESH_FOR_S: Final = 3
SHOWN: Final = 3
LOOKED_AT: Final = 20


class Activity(NamedTuple):
    playing: int
    waiting: int
    lobbies: list[Lobby]  # with a seat to take
    matches: list[Match]  # with a person in them


def now() -> Activity:
    return cast(Activity, cache.get_or_set("activity", _look, FRESH_FOR_S))


def _look() -> Activity:
    at_the_match = Presence.objects.current().filter(
        player=OuterRef("player"), topic=Concat(Value(topics.MATCH_PREFIX), OuterRef("match"))
    )
    seated = Seat.objects.filter(Exists(at_the_match), status=Status.PLAYING, by_token=False)
    has_people = Exists(seated.filter(match=OuterRef("pk")))
    attended = Match.objects.on_air().filter(has_people, day=None)  # a day's deal is secret
    return Activity(
        playing=seated.order_by().values("player").distinct().count(),
        waiting=QueueTicket.objects.waiting().filter(by_token=False).count(),
        lobbies=[
            lobby for lobby in Lobby.objects.listed().with_details()[:LOOKED_AT] if lobby.has_room
        ][:SHOWN],
        matches=list(attended.with_seats()[:SHOWN]),
    )


def is_alone(player: Player) -> bool:
    """Nobody else is in a lobby, a match or the queue."""
    others = (Presence.objects.current(), QueueTicket.objects.waiting())
    return not any(each.exclude(player=player).exists() for each in others)
