"""What is read of a match when a socket opens. After a restart, everybody's does at once."""

from typing import Any, NamedTuple

from games.matches.access import may_watch
from games.models import Match, Player, plain
from games.models.seat import seat_name
from games.rules.engine import Status
from lobbies import places


class Seating(NamedTuple):
    roster: list[dict[str, Any]]  # as `Match.roster` gives it
    seat_of: dict[int, int]  # by player id

    @classmethod
    def of(cls, match: Match) -> "Seating":
        seats = match.seats.all()
        return cls(match.roster(), {s.player_id: s.index for s in seats if s.player_id})


class Found(NamedTuple):
    match: Match
    seating: Seating
    head: int  # the log's last `seq`
    has_chat: bool


def find_match(match_id: str, player: Player | None, *, by_token: bool) -> Found | None:
    """None if there is no such match for this visitor."""
    match = plain.by_key(Match, match_id)
    if match is None:
        return None
    seating = read_seating(match_id)
    if player is None or player.pk not in seating.seat_of:
        if not may_watch(match, player):
            return None
    elif by_token and not match.is_over and not _note_program(match, player):
        return None
    [(head, has_chat)] = plain.fetch(
        "SELECT (SELECT coalesce(max(seq), 0) FROM games_matchevent WHERE match_id = %s), "
        "EXISTS (SELECT 1 FROM lobbies_chatline WHERE place = %s)",
        [match_id, places.match(match_id)],
    )
    return Found(match, seating, head, bool(has_chat))


def read_seating(match_id: str) -> Seating:
    rows = plain.fetch(
        'SELECT s."index", s.is_bot, p.id, p.nickname, p.username FROM games_seat s '
        'LEFT JOIN games_player p ON p.id = s.player_id WHERE s.match_id = %s ORDER BY s."index"',
        [match_id],
    )
    roster = [
        {"name": seat_name(index, is_bot, nickname or username), "bot": bool(is_bot)}
        for index, is_bot, _player_id, nickname, username in rows
    ]
    return Seating(roster, {player_id: index for index, _, player_id, *_ in rows if player_id})


def _note_program(match: Match, player: Player) -> bool:
    """Refuses in a rated match, or whoever is losing could become a program, which is not rated."""
    sql = "SELECT id FROM games_seat WHERE match_id = %s AND player_id = %s AND status = %s"
    newly = plain.fetch(f"{sql} AND NOT by_token", [match.id, player.pk, Status.PLAYING.value])
    if newly and not match.is_rated:
        match.seats.filter(pk__in=[pk for (pk,) in newly]).update(by_token=True)
    return not (newly and match.is_rated)
