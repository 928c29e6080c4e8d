"""The daily maze: one layout and one start for each day in UTC."""

from datetime import date
from random import Random
from typing import Final

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.matches import dealing
from games.models import DailyMaze, Game, Match, Player, PlayerTotals, Seat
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
    # Bounding `ended_at` spares the reading of every earlier day.
    since = player.seats.filter(game=Game.DAILY, ended_at__gte=f"{day}T00:00Z")
    return since.filter(match__day=day).order_by("ended_at")


def open_attempt(player: Player, day: date) -> Match | None:
    seat = (
        player.seats.filter(status=Status.PLAYING, match__day=day).select_related("match").first()
    )
    return seat.match if seat else None


def is_hidden(day: date, player: Player | None) -> bool:
    """An open attempt is not enough: its clock may not have started yet."""
    return day >= today() and not (player and attempts(player, day).exists())


@transaction.atomic
def start(player: Player, *, by_token: bool = False) -> Match:
    """A new attempt at today's maze, or the one that is still open."""
    # The lock makes two starts at once take turns, so that only one of them is the first.
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    day = today()
    return open_attempt(player, day) or dealing.create(
        Game.DAILY,
        setup_of(day),
        [player],
        day=day,
        is_practice=player.is_guest or attempts(player, day).exists(),
        token_of=player if by_token else None,
    )


def totals_of(player: Player | None) -> PlayerTotals:
    found = player and player.totals.filter(game=Game.DAILY).first()
    return found or PlayerTotals(game=Game.DAILY)
