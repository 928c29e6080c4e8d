"""What is read of a match when a socket opens. After a restart, everybody's does at once."""

from typing import Any, NamedTuple

from django.db.models import Exists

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


def find_match(match_id: str, player: Player | None, *, by_token: bool) -> MatchVisit | None:
    """None if there is no such match for this visitor."""
    has_chat = Exists(ChatLine.objects.filter(topic=topics.match(match_id)))
    matches = Match.objects.with_seats().with_head().annotate(has_chat=has_chat)
    match = matches.filter(pk=match_id).first()
    if match is None:
        return None
    if player is None or all(seat.player_id != player.pk for seat in match.seats.all()):
        if not may_watch(match, player):
            return None
    elif by_token and not match.is_over and not _note_program(match, player):
        return None
    return MatchVisit(match, Seating.of(match), match.head, match.has_chat)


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
