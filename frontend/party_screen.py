"""Which scene a party's big screen shows, and what is in it."""

from datetime import datetime, timedelta
from typing import Any, Final, NamedTuple

from django.utils import timezone

from games.rules.commands import COLOURS
from lobbies.models import Party
from lobbies.parties import standings
from lobbies.parties.standings import RoundResult, Row, Standings

PLACES_SHOWN: Final = 10
MOST_PLACES_SHOWN: Final = 15  # with a tie for the last of them
# The screen is up to two looks behind, and the last one to finish should be seen to.
FINISH_LASTS: Final = timedelta(seconds=3.5)


class Move(NamedTuple):
    """A line of the standings, and where it was before."""

    row: Row
    places_up: int
    lines_up: int


def scene(party: Party, table: Standings, latest: RoundResult | None) -> dict[str, Any]:
    """`scene` names a template in `parties/scenes/`."""
    if party.shown_replay_id:
        return {"scene": "replay"}
    if latest and table.is_on:
        return _playing(latest)
    season = table.scored_rounds
    today = table.days[party.day].rounds if party.day in table.days else []
    if party.shows_season and season:
        last_day = table.days[max(table.days)]
        moves = _moves(table.total(season), table.total(season[: -len(last_day.rounds)]))
        day_rows = _top(table.total(last_day.rounds))
        return {"scene": "season", "moves": moves, "last_day": last_day, "rows": day_rows}
    if party.shows_podium and today:
        return {"scene": "podium", "podium": standings.top(table.total(today), 3)}
    if latest is None:
        return {"scene": "arrivals"}
    if latest.ended_at and timezone.now() < latest.ended_at + FINISH_LASTS:
        return _playing(latest)
    has_history = len(today) > 1 and not latest.is_practice
    moves = _moves(table.total(today), table.total(today[:-1])) if has_history else []
    return {"scene": "results", "rows": _top(latest.rows), "moves": moves}


def _playing(latest: RoundResult) -> dict[str, Any]:
    def in_ms(moment: datetime) -> int:
        return (moment - timezone.now()) // timedelta(milliseconds=1)

    return {
        "scene": "playing",
        "colours": COLOURS,
        "is_race": not any(row.table for row in latest.rows),
        # Tables and lanes that changed places all the time could not be followed.
        "rows": sorted(latest.rows, key=lambda row: (row.table or 0, row.person)),
        "starts_in_ms": in_ms(latest.starts_at),
        "clocks_run_in_ms": in_ms(max(latest.starts_at, latest.measured_at)),
    }


def _top(rows: list[standings.RowT]) -> list[standings.RowT]:
    return standings.top(rows, PLACES_SHOWN)[:MOST_PLACES_SHOWN]


def _moves(rows: list[Row], before: list[Row]) -> list[Move]:
    shown = _top(rows)
    was = {person: (row.rank, line) for line, row in enumerate(before) for person in row.people}
    moves = []
    for line, row in enumerate(shown):
        rank, old_line = was.get(row.person, (row.rank, line))
        moves.append(Move(row, rank - row.rank, min(old_line, len(shown)) - line))
    return moves
