"""What a release offered and the site no longer uses. Only `games.moved` leads here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Final

from django.conf import settings
from django.db import models, transaction

from games import kinds
from games.bots.difficulty import TEMPERS
from games.matches import dealing, endings
from games.models import LayoutVersion, Match, Player, Seat, TileSetVersion
from games.models.seat import is_win
from games.modes import daily
from games.results import boards, history, totals
from games.rules.engine import MatchState, Outcome
from games.rules.magic_maze.deal import deal
from games.rules.magic_maze.ruleset import CLOCK_MS, Ruleset

_TextChoices: Any = models.TextChoices
Game: Final = _TextChoices("Game", {name.upper(): (name, label) for name, label in kinds.choices()})
GAME_ORDER: Final = {game: index for index, game in enumerate(kinds.KINDS)}
GAMES: Final = history.game_choices()
MAZE_GAMES: Final = (Game.MAZE, Game.DAILY, Game.RACE)
TEAM_GAMES: Final = (Game.CLASSIC, Game.MALL, Game.TABLETOP)
LOBBY_GAMES: Final = (*TEAM_GAMES, Game.RACE)
RANKED_GAMES: Final = tuple(map(Game, boards.ranked_kinds()))
RECORD_GAMES: Final = tuple(map(Game, boards.record_kinds()))

BOARD_ROW_COLUMNS: Final = ("place", "time_ms", "steps", "par", "level")
PROFILE_COLUMNS: Final = ("status", "time_ms", "level", "unranked")
SIGNAL_AFTER_MS: Final = TEMPERS["easy"].signal_after_ms
SIGNAL_AGAIN_MS: Final = TEMPERS["easy"].signal_again_ms
BATCH: Final = 500
KEEP_IDLE_GUESTS: Final = timedelta(days=settings.KEEP_GUESTS_DAYS)
COLUMNS: Final = (
    *("match", "index", "game", "level", "par", "with_bots", "ended_at"),
    *("status", "place", "time_ms", "steps", "unranked", "board", "score"),
)


def start_maze(player: Player, layout: LayoutVersion, *, by_token: bool = False) -> Match:
    return dealing.start_alone(kinds.MAZE, player, layout, by_token=by_token)


def start_race(lineup: dealing.Lineup, layout: LayoutVersion, **more: Any) -> Match:
    return dealing.start(kinds.RACE, lineup, layout, **more)


def start_magic_maze(
    lineup: dealing.Lineup,
    rules: Ruleset,
    tile_set: TileSetVersion,
    *,
    clock_ms: int | None = CLOCK_MS,
    **more: Any,
) -> Match:
    seed, bots = dealing.new_seed(), dealing.bot_seats(lineup)
    setup = deal(rules, tile_set.value, len(lineup), seed, bots=bots, clock_ms=clock_ms)
    more |= {"level": rules.level, "tile_set": tile_set, "custom_clock": clock_ms != CLOCK_MS}
    return dealing.create(rules.name, setup, lineup, **more)


@transaction.atomic
def record(match_id: str, state: MatchState, outcome: Outcome) -> None:
    endings.store(match_id, state, outcome)
    endings.announce()


def count(match: Match, seats: Sequence[Seat]) -> None:
    totals.add_match(match, seats)
    daily.extend_streaks(match, seats)


@dataclass(slots=True)
class Played:
    """The site uses `Seat` itself."""

    match_id: str
    seat: int
    game: str
    level: int | None
    par: int | None
    with_bots: bool
    ended_at: datetime
    status: str
    place: int | None
    time_ms: int | None
    steps: int
    unranked: str
    board: str
    score: int | None
    players: list[str] = field(default_factory=list)

    @property
    def is_win(self) -> bool:
        return is_win(self.status, self.place)

    @property
    def others(self) -> list[str]:
        return self.players[: self.seat] + self.players[self.seat + 1 :]


class History:
    def __init__(self, seats: models.QuerySet[Seat], known_length: int | None = None) -> None:
        self._seats: Any = seats
        self._known_length = known_length

    def __len__(self) -> int:
        return self._seats.count() if self._known_length is None else self._known_length

    def __getitem__(self, span: slice) -> list[Played]:
        return list(map(_played, self._seats.with_lineups()[span]))

    def __iter__(self) -> Iterator[Played]:
        return map(_played, self._seats.with_lineups().iterator(BATCH))


def _played(seat: Any) -> Played:
    return Played(*(getattr(seat, name) for name in ("match_id", *COLUMNS[1:], "players")))
