"""Which leaderboards there are, and how scores and periods are told apart."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import product
from typing import Any, Final, NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from games.models import Game
from games.models.match import MAZE_GAMES, TEAM_GAMES

RANKED_GAMES: Final = (*MAZE_GAMES, *TEAM_GAMES)
RECORD_GAMES: Final = tuple(game for game in RANKED_GAMES if game != Game.RACE)
# A pace is scored in nanoseconds, so that rounding never makes two different paces tie.
NS_PER_MS: Final = 1_000_000
BAND_BITS: Final = 7  # 64 bands for each doubling of the score


class Period(TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")

    def key(self, moment: datetime) -> str:
        """Starts with the period's last day in UTC, so that those that are over sort first."""
        if self is Period.ALL:
            return self.value
        day = moment.astimezone(UTC).date()
        last_day = day + timedelta(days=6 - day.weekday()) if self is Period.WEEK else day
        return f"{last_day} {self.value}"


class Board(NamedTuple):
    """Zero stands for any. Teams with bots and teams without never share a board."""

    game: str
    version: int = 0  # the id of a layout's or a tile set's version
    par: int = 0
    level: int = 0
    players: int = 0
    day: int = 0  # a date's ordinal
    bots: int = 0

    @property
    def key(self) -> str:
        named = zip(self._fields[1:], self[1:], strict=True)
        return " ".join([self.game, *(f"{name}={value}" for name, value in named if value)])

    @property
    def date(self) -> date | None:
        return date.fromordinal(self.day) if self.day else None

    @property
    def counts_wins(self) -> bool:
        return self.game == Game.RACE

    @property
    def keeps_records(self) -> bool:
        return self.game in RECORD_GAMES and not self.day

    @property
    def periods(self) -> list[Period]:
        return [Period.ALL] if self.day else list(Period)


@lru_cache(maxsize=4096)
def parse(key: str) -> Board:
    game, *pairs = key.split()
    return Board(game, **{name: int(value) for name, value in (p.split("=") for p in pairs)})


@lru_cache(maxsize=4096)
def listings(key: str) -> frozenset[Board]:
    """Every board that lists a result, given the narrowest one."""
    board = parse(key)
    if board.game in MAZE_GAMES:
        return frozenset({board, board._replace(par=0), Board(board.game, bots=board.bots)})
    choices = product({board.version, 0}, {board.level, 0}, {board.players, 0})
    return frozenset(board._replace(version=v, level=n, players=p) for v, n, p in choices)


class Result(NamedTuple):
    """A ranked win. Of two, the lesser is the better."""

    score: int
    at: datetime
    match_id: str
    board: str  # the key of its narrowest board


RESULT_COLUMNS: Final[tuple[Any, ...]] = ("score", "ended_at", "match", "board")  # of a seat


def band_floor(score: int) -> int:
    """The lowest score of a score's band. Each count of wins has a band to itself."""
    dropped = max(0, score.bit_length() - BAND_BITS) if score > 0 else 0
    return score >> dropped << dropped


def entrant_of(player_ids: Iterable[int]) -> str:
    """Who a row belongs to: one account, or all the accounts in a team."""
    return "+".join(map(str, sorted(player_ids)))
