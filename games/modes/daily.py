"""The daily maze: one layout and one start for each day in UTC."""

from datetime import date, timedelta
from typing import Final, Literal, cast

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import kinds
from games.matches import access, dealing
from games.models import DailyMaze, Match, Player, PlayerTotals, Seat
from games.results.boards import Leaderboard
from games.rules.engine import Status
from games.rules.maze import fresh
from games.rules.maze.state import Setup

PARS: Final = range(fresh.WEEK[0].pars.start, fresh.WEEK[-1].pars.stop)
LOOK_BACK: Final = timedelta(days=366)

Mark = Literal["solved", "solved_later", "tried"]


def today() -> date:
    return timezone.now().date()


def is_playable(day: date) -> bool:
    return today() - LOOK_BACK <= day <= today()


def deal(seed: int, weekday: int = 0) -> Setup:
    return fresh.deal_daily(seed, weekday)


def setup_of(day: date) -> Setup:
    """Dealt when it is first asked for. Of two workers that deal at once, one is kept."""
    maze = DailyMaze.objects.filter(day=day).first()
    if maze is None:  # dealt out here, since `get_or_create` would do it in a transaction
        setup = msgspec.json.encode(deal(dealing.new_seed(), day.weekday())).decode()
        maze, _ = DailyMaze.objects.get_or_create(day=day, defaults={"setup": setup})
    return msgspec.json.decode(maze.setup, type=Setup)


def attempts(player: Player, day: date) -> QuerySet[Seat]:
    """The player's finished attempts at a day's maze, the first one first."""
    return access.attempts(player, kinds.DAILY, day)


def attempt_to_show(player: Player, day: date) -> Seat | None:
    """Today, the first one. For a past day the first solve, an unaided one if there is any."""
    seats = list(attempts(player, day).select_related("match"))
    if seats and day == today():
        return seats[0]
    return min(seats, key=lambda seat: (not seat.is_win, bool(seat.fault)), default=None)


def open_attempt(player: Player, day: date) -> Match | None:
    seat = (
        player.seats.filter(status=Status.PLAYING, match__game=kinds.DAILY.name, match__day=day)
        .select_related("match")
        .first()
    )
    return seat.match if seat else None


def is_hidden(day: date, player: Player | None) -> bool:
    return access.is_hidden(kinds.DAILY, day, player)


def board(day: date) -> Leaderboard:
    return Leaderboard(kinds.DAILY.name, day=day.toordinal())


def start(player: Player, *, by_token: bool = False, day: date | None = None) -> Match:
    """A new attempt at a day's maze, by default today's, or the one that is still open."""
    day = day or today()
    setup = setup_of(day)
    with transaction.atomic():
        # The lock makes two starts at once take turns, so that only one of them is the first.
        player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        return open_attempt(player, day) or dealing.create(
            kinds.DAILY.name,
            setup,
            [player],
            day=day,
            is_practice=day < today() or attempts(player, day).exists(),
            programs=[player.pk] if by_token else [],
        )


def marks(player: Player, first: date, last: date) -> dict[date, Mark]:
    """The best that the player has done with each day's maze."""
    seats = player.seats.filter(game=kinds.DAILY.name, ended_at__gte=f"{first}T00:00Z")
    found: dict[date, Mark] = {}
    for seat in seats.filter(match__day__range=(first, last)).select_related("match"):
        day = cast(date, seat.match.day)
        if seat.match.is_void or not seat.is_win:
            found.setdefault(day, "tried")
        elif found.get(day) != "solved":
            found[day] = "solved_later" if seat.match.began_after_its_day else "solved"
    return found


def totals_of(player: Player | None) -> PlayerTotals:
    found = player and player.totals.filter(game=kinds.DAILY.name).first()
    return found or PlayerTotals(game=kinds.DAILY.name)
