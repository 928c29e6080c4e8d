"""The site day by day: how many matches ended, and how many players were in them."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, timedelta
from typing import Final, NamedTuple

from django.db import connection
from django.utils import timezone

from games.models import CountedPlayer, DayTotals, Match, Seat

ALL_GAMES: Final = ""
REMEMBER_PLAYERS: Final = timedelta(days=7)  # an ending may be announced late


class Day(NamedTuple):
    day: date
    matches: int = 0
    players: int = 0


class Days:
    """Each day of a span, the newest first, as a sequence that a paginator can slice.

    The span is cut to the days from the site's first match until today.
    """

    def __init__(self, game: str, first: date = date.min, last: date = date.max) -> None:
        today, self.game = timezone.now().date(), game
        days = DayTotals.objects.filter(game=ALL_GAMES).order_by("day")
        first = max(first, days.values_list("day", flat=True).first() or today)
        self._ordinals = range(min(last, today).toordinal(), first.toordinal() - 1, -1)

    def __len__(self) -> int:
        return len(self._ordinals)

    def __getitem__(self, span: slice) -> list[Day]:
        days = [date.fromordinal(each) for each in self._ordinals[span]]
        if not days:
            return []
        stored = DayTotals.objects.filter(game=self.game, day__range=(days[-1], days[0]))
        found = {row[0]: Day(*row) for row in stored.values_list(*Day._fields)}
        return [found.get(day, Day(day)) for day in days]


def add_match(match: Match, seats: Sequence[Seat]) -> None:
    """The caller holds `endings.lock`."""
    assert match.ended_at is not None
    day = match.ended_at.astimezone(UTC).date().isoformat()
    people = {seat.player_id for seat in seats if seat.player_id}
    new_to_game = _claim(day, match.game, people)
    new_to_site = new_to_game and _claim(day, ALL_GAMES, people)
    table = DayTotals._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (game, day, matches, players) "
            "VALUES (%s, %s, 1, %s), (%s, %s, 1, %s) ON CONFLICT (game, day) DO UPDATE "
            f"SET matches = {table}.matches + 1, players = {table}.players + excluded.players",
            [match.game, day, new_to_game, ALL_GAMES, day, new_to_site],
        )


def _claim(day: str, game: str, player_ids: Collection[int]) -> int:
    """How many of them were not counted yet."""
    if not player_ids:
        return 0
    rows = ", ".join(["(%s, %s, %s)"] * len(player_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {CountedPlayer._meta.db_table} (day, game, player_id) "
            f"VALUES {rows} ON CONFLICT DO NOTHING",
            [value for each in player_ids for value in (day, game, each)],
        )
        return int(cursor.rowcount)


def prune() -> None:
    CountedPlayer.objects.filter(day__lt=timezone.now().date() - REMEMBER_PLAYERS).delete()
