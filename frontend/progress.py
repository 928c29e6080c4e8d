"""Where a player left off, as the home page shows it."""

from datetime import UTC, datetime, time, timedelta
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.utils import timezone

from games import kinds
from games.kind_types import Kind
from games.matches.access import current_player
from games.models import Player, Seat
from games.modes import tutorial
from games.rules.engine import Status
from lobbies.models import QuickMatch

LESSON_KEY: Final = "lesson"  # in the session: the last one that was started, or 0 once past them
BOTS: Final = 3


class NextHeist(NamedTuple):
    """What Magic Maze's button starts: a lesson, or else a match."""

    lesson: int = 0
    kind: Kind = kinds.CLASSIC
    level: int | None = None
    bots: int = BOTS
    with_strangers: bool = False


def next_heist(request: HttpRequest) -> NextHeist:
    player = current_player(request)
    last = player and _last_heist(player)
    if not last:
        lesson = request.session.get(LESSON_KEY, 1) if player else 1
        return NextHeist(lesson if lesson in tutorial.LESSONS else 0)
    game, level, status, had_company, with_strangers = last
    kind = kinds.MALL if kinds.named(game).is_daily else kinds.named(game)
    if level and status == Status.WON and level + 1 in kind.levels:
        level += 1
    return NextHeist(0, kind, level, BOTS if had_company else 0, with_strangers)


def _last_heist(player: Player) -> tuple[str, int | None, str, bool, bool] | None:
    heists = kinds.where(lambda kind: kind.lobby and kind.verdict.is_shared)
    others = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    quick = QuickMatch.objects.filter(match=OuterRef("match"))
    seats = player.seats.history().filter(game__in=heists)
    return seats.values_list("game", "level", "status", Exists(others), Exists(quick)).first()


class Today(NamedTuple):
    marks: dict[str, str]  # by game: "solved", "tried" or "started"
    next_in: timedelta


def today(player: Player | None) -> Today:
    now = timezone.now()
    midnight = datetime.combine(now.date(), time(), UTC)
    next_in = midnight + timedelta(days=1) - now
    if player is None:
        return Today({}, next_in)
    recent = Q(status=Status.PLAYING) | Q(ended_at__gte=midnight)
    seats = player.seats.filter(recent, match__day=now.date()).select_related("match")
    marks: dict[str, str] = {}
    for seat in seats.defer("match__setup").order_by("pk"):
        if marks.get(seat.match.game) != "solved":
            marks[seat.match.game] = _mark(seat)
    return Today(marks, next_in)


def _mark(seat: Seat) -> str:
    if seat.status == Status.PLAYING:
        return "started"
    return "solved" if seat.is_win and not seat.match.is_void else "tried"
