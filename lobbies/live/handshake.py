"""What is read of a match when a socket opens. After a restart, everybody's does at once."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat

from games.matches.access import may_watch
from games.models import Match, Player
from games.rules.engine import Status
from lobbies.models import ChatLine, topics


class Seating(NamedTuple):
    roster: list[dict[str, Any]]  # as `Match.roster` gives it
    seat_of: dict[int, int]  # by player id
    programs: set[int]  # seats

    @classmethod
    def of(cls, match: Match) -> "Seating":
        seats = match.seats.all()
        seat_of = {seat.player_id: seat.index for seat in seats if seat.player_id}
        return cls(match.roster(), seat_of, {seat.index for seat in seats if seat.by_token})


class MatchVisit(NamedTuple):
    match: Match
    seating: Seating
    head: int  # the log's last `seq`
    has_chat: bool

    @classmethod
    def of(cls, match: Any) -> "MatchVisit":
        return cls(match, Seating.of(match), match.head, match.has_chat)


def read_matches(match_ids: list[str]) -> list[Match | None]:
    """Each with what `MatchVisit` needs, in two queries for them all."""
    has_chat = Exists(
        ChatLine.objects.filter(topic=Concat(Value(topics.MATCH_PREFIX), OuterRef("pk")))
    )
    found = Match.objects.with_seats().with_head().annotate(has_chat=has_chat).in_bulk(match_ids)
    return [found.get(match_id) for match_id in match_ids]


def is_seated(match: Match, player: Player | None) -> bool:
    return player is not None and any(seat.player_id == player.pk for seat in match.seats.all())


def admits(match: Match, player: Player | None, *, by_token: bool) -> bool:
    if player and is_seated(match, player):
        return not by_token or match.is_over or _note_program(match, player)
    return may_watch(match, player)


def read_seating(match_id: str) -> Seating:
    return Seating.of(Match.objects.with_seats().only("pk").filter(pk=match_id).first() or Match())


def _note_program(match: Match, player: Player) -> bool:
    """Refuses in a rated match, or whoever is losing could become a program, which is not rated."""
    as_a_person = match.seats.filter(player=player, status=Status.PLAYING, by_token=False)
    if match.is_rated:
        return not as_a_person.exists()
    for seat in match.seats.all():
        # Only then, since on SQLite a write can hold up moves.
        if seat.player_id == player.pk and not seat.by_token:
            seat.by_token = bool(as_a_person.update(by_token=True))
    return True
