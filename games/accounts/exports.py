"""A player's history as a file."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any, Final

from games.models import Player

ROWS_AT_ONCE: Final = 500
COLUMNS: Final = (
    "match",
    "game",
    "level",
    "ended_at",
    "status",
    "place",
    "time_ms",
    "steps",
    "par",
    "with_bots",
    "unranked",
    "players",
)
# A spreadsheet runs a cell that starts with one of these. Names may start with + - and @.
FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_json(player: Player) -> str:
    account = {
        "name": player.username,
        "email": player.email,
        "joined_at": player.date_joined.isoformat(),
    }
    return json.dumps({"account": account, "matches": list(_rows(player))}, ensure_ascii=False)


def as_csv(player: Player) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for row in _rows(player):
        # Joined by "/": a spreadsheet that splits on "," or ";" could start a cell with a name.
        row["players"] = " / ".join(row["players"])
        writer.writerow(_inert(row[column]) for column in COLUMNS)
    return text.getvalue()


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def _rows(player: Player) -> Iterator[dict[str, Any]]:
    for seat in player.seats.history().with_lineups().iterator(ROWS_AT_ONCE):
        assert seat.ended_at
        renamed = {"match": seat.match_id, "ended_at": seat.ended_at.isoformat()}
        yield {column: renamed.get(column) or getattr(seat, column) for column in COLUMNS}
