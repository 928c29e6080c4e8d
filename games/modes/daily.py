"""The daily maze: one layout and one start for each day in UTC."""

from collections.abc import Sequence
from datetime import date
from random import Random
from typing import Final

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import kinds
from games.matches import access, dealing
from games.models import DailyMaze, Match, Player, PlayerTotals, Seat
from games.results.boards import Board
from games.rules.engine import Status
from games.rules.maze.generate import generate
from games.rules.maze.layout import fair_starts
from games.rules.maze.state import Setup

# Long enough to be worth a day's wait, and short enough to forgive one wrong step.
PARS: Final = range(15, 19)


def today() -> date:
    return timezone.now().date()


def deal(seed: int) -> Setup:
    random = Random(seed)
    while True:
        layout = generate(random.getrandbits(128))
        if starts := [each for each in fair_starts(layout).items() if each[1] in PARS]:
            start, par = random.choice(starts)
            return Setup(seed=seed, layout=layout, start=start, par=par)


def setup_of(day: date) -> Setup:
    """Dealt when it is first asked for. Of two workers that deal at once, one is kept."""
    maze, _ = DailyMaze.objects.get_or_create(
        day=day, defaults={"setup": lambda: msgspec.json.encode(deal(dealing.new_seed())).decode()}
    )
    return msgspec.json.decode(maze.setup, type=Setup)


def attempts(player: Player, day: date) -> QuerySet[Seat]:
    """The player's finished attempts at a day's maze, the first one first."""
    return access.attempts(player, kinds.DAILY, day)


def open_attempt(player: Player, day: date) -> Match | None:
    seat = (
        player.seats.filter(status=Status.PLAYING, match__game=kinds.DAILY.name, match__day=day)
        .select_related("match")
        .first()
    )
    return seat.match if seat else None


def is_hidden(day: date, player: Player | None) -> bool:
    return access.is_hidden(kinds.DAILY, day, player)


def board(day: date) -> Board:
    return Board(kinds.DAILY.name, day=day.toordinal())


@transaction.atomic
def start(player: Player, *, by_token: bool = False) -> Match:
    """A new attempt at today's maze, or the one that is still open."""
    # The lock makes two starts at once take turns, so that only one of them is the first.
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    day = today()
    return open_attempt(player, day) or dealing.create(
        kinds.DAILY.name,
        setup_of(day),
        [player],
        day=day,
        is_practice=attempts(player, day).exists(),
        token_of=player if by_token else None,
    )


def totals_of(player: Player | None) -> PlayerTotals:
    found = player and player.totals.filter(game=kinds.DAILY.name).first()
    return found or PlayerTotals(game=kinds.DAILY.name)


def extend_streaks(match: Match, seats: Sequence[Seat]) -> None:
    """Changes nothing once the match is in the totals, which keep the streak themselves."""
    solvers = [seat.player_id for seat in seats if match.day and seat.is_win]
    for totals in PlayerTotals.objects.filter(game=match.game, player__in=solvers):
        totals.extend_streak(won=True, day=match.day)
        totals.save()
