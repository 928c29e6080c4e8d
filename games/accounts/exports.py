"""A player's data as a file."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Final

from django.db.models import F

from games.accounts import notices
from games.models import Player, Seat
from games.models.relationship import Block, Follow
from games.models.report import Report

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
    "program",
)


def as_json(player: Player, **more: object) -> str:
    """`more` is what the layers above this one keep about them."""
    account = {
        "name": player.username,
        "nickname": player.nickname,
        "email": player.email,
        "hides_presence": player.hides_presence,
        "joined_at": player.date_joined.isoformat(),
    }
    everything = {
        "account": account,
        "matches": list(_rows(player)),
        "follows": _ties(Follow, player),
        "blocks": _ties(Block, player),
        "reports": _reports(player),
        "notices": [
            {"text": str(notice), "at": notice.told_at.isoformat()}
            for notice in notices.current(player.pk)
        ],
    }
    return json.dumps(everything | more, ensure_ascii=False)


def _ties(model: type[Follow | Block], player: Player) -> list[dict[str, str]]:
    ties = (
        model.objects.filter(player=player).order_by("pk").values_list("other__username", "since")
    )
    return [{"name": name, "since": since.isoformat()} for name, since in ties]


def _reports(player: Player) -> list[dict[str, Any]]:
    """Those that they made. Those about them would give the reporters away."""
    return [
        {
            "about": report.accused.username,
            "match": report.match_id,
            "reason": report.reason,
            "note": report.note,
            "status": report.status,
            "made_at": report.made_at.isoformat(),
        }
        for report in Report.objects.filter(reporter=player)
        .select_related("accused")
        .order_by("pk")
    ]


def as_table(player: Player) -> Iterator[Sequence[Any]]:
    yield COLUMNS
    for row in _rows(player):
        # Joined by "/": a spreadsheet that splits on "," or ";" could start a cell with a name.
        row["players"] = " / ".join(row["players"])
        yield list(row.values())


def _rows(player: Player) -> Iterator[dict[str, Any]]:
    stored = [column for column in COLUMNS if column not in ("players", "program")]
    seats = player.seats.history().values(*stored, program=F("by_token")).iterator()
    while batch := list(islice(seats, ROWS_AT_ONCE)):
        names = _names_in([row["match"] for row in batch])
        for row in batch:
            row |= {"ended_at": row["ended_at"].isoformat(), "players": names[row["match"]]}
            yield {column: row[column] for column in COLUMNS}


def _names_in(match_ids: list[str]) -> dict[str, list[str]]:
    seats = Seat.objects.filter(match__in=match_ids).select_related("player")
    names = defaultdict(list)
    for seat in seats.only("match", "index", "is_bot", "player__username", "player__nickname"):
        names[seat.match_id].append(seat.name)
    return names
