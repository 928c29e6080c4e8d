"""A player's data as a file."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Final

from games.accounts import notices
from games.models import Player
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
    for seat in player.seats.history().with_lineups().iterator(ROWS_AT_ONCE):
        assert seat.ended_at
        renamed = {
            "match": seat.match_id,
            "ended_at": seat.ended_at.isoformat(),
            "program": seat.by_token,
        }
        yield {c: renamed[c] if c in renamed else getattr(seat, c) for c in COLUMNS}
