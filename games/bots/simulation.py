"""Whole matches played by bots on a virtual clock, through the real engine."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from statistics import median_low
from typing import Final, Literal

from msgspec import Struct

from games.bots.scripted import SlowPartner
from games.bots.team import MEMORY, Pace, choose, slot_ms
from games.rules.commands import Command, Refusal
from games.rules.engine import EVERYBODY_HERE, Ending, Event
from games.rules.magic_maze.changes import Change
from games.rules.magic_maze.deal import Setup, deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.ruleset import CLOCK_MS, Ruleset
from games.rules.magic_maze.state import State
from games.rules.magic_maze.tiles import TileSet
from games.rules.magic_maze.view import remaining_ms

# A match is given up as stuck after this many slots with no new tile, item or escape.
STUCK_AFTER_SLOTS: Final = 600

Verdict = Literal["won", "out_of_time", "dead_end", "stuck"]
_VERDICTS: Final[dict[Ending | None, Verdict]] = {
    Ending.ESCAPED: "won",
    Ending.OUT_OF_TIME: "out_of_time",
    Ending.DEAD_END: "dead_end",
}


class Result(Struct, frozen=True):
    seed: int
    verdict: Verdict
    moves: int
    time_ms: int
    left_ms: int | None


class Report(Struct, frozen=True):
    """Typical values are medians over the wins, and None when there is no win."""

    results: tuple[Result, ...]

    @property
    def matches(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return len(self.seeds("won"))

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches if self.results else 0.0

    @property
    def dead_ends(self) -> int:
        return len(self.seeds("dead_end"))

    @property
    def out_of_time(self) -> int:
        return len(self.seeds("out_of_time"))

    @property
    def stuck(self) -> int:
        """Matches in which the bots found no way on, though the rules saw no dead end."""
        return len(self.seeds("stuck"))

    @property
    def typical_moves(self) -> int | None:
        return self._typical(lambda result: result.moves)

    @property
    def typical_time_ms(self) -> int | None:
        return self._typical(lambda result: result.time_ms)

    @property
    def typical_left_ms(self) -> int | None:
        return self._typical(lambda result: result.left_ms)

    def seeds(self, verdict: Verdict) -> list[int]:
        return [result.seed for result in self.results if result.verdict == verdict]

    def _typical(self, measure: Callable[[Result], int | None]) -> int | None:
        values = [measure(result) for result in self.results if result.verdict == "won"]
        known = [value for value in values if value is not None]
        return median_low(known) if known else None


class Table:
    """One match with no room around it. Time passes only when it is told to."""

    def __init__(self, setup: Setup, pace: Pace = "normal") -> None:
        self.state: State = MAGIC_MAZE.begin(setup)
        self.recent: deque[Event[Change]] = deque(maxlen=MEMORY)
        self.now = 0
        self._pace = pace

    def play_slot(self) -> list[tuple[int, Command]]:
        """Moves on by one time slot, and returns what the bots did in it."""
        self.now += slot_ms(self.state, self._pace)
        while event := MAGIC_MAZE.tick(self.state, self.now, EVERYBODY_HERE):
            self._record(event)
        commands = choose(self.state, self.recent, self.now, self._pace)
        return [each for each in commands if self.command(*each) is None]

    def command(self, seat: int, command: Command) -> Refusal | None:
        answer = MAGIC_MAZE.decide(self.state, seat, command, self.now)
        if isinstance(answer, Refusal):
            return answer
        self._record(answer)
        return None

    def _record(self, event: Event[Change]) -> None:
        self.state = MAGIC_MAZE.apply(self.state, event)
        self.recent.append(event)


def simulate(
    rules: Ruleset,
    tile_set: TileSet,
    seeds: Iterable[int],
    *,
    seats: int = 4,
    pace: Pace = "normal",
    clock_ms: int | None = CLOCK_MS,
    slow_partner: bool = False,
    on_progress: Callable[[Sequence[Result]], None] | None = None,
) -> Report:
    """Plays a match for each seed. The tile set must have passed `check_tile_set`.

    `on_progress` gets the results so far after each match, and may raise to stop the run.
    """
    results = []
    for seed in seeds:
        partner = SlowPartner(seed % seats, seed) if slow_partner else None
        bots = frozenset(seat for seat in range(seats) if not partner or seat != partner.seat)
        table = Table(deal(rules, tile_set, seats, seed, bots=bots, clock_ms=clock_ms), pace)
        _play_out(table, partner)
        state = table.state
        time_ms = MAGIC_MAZE.outcome(state).time_ms
        verdict = _VERDICTS.get(state.ending, "stuck")
        moves = sum(state.actions_made)
        results.append(Result(seed, verdict, moves, time_ms, remaining_ms(state, table.now)))
        if on_progress:
            on_progress(results)
    return Report(tuple(results))


def _play_out(table: Table, partner: SlowPartner | None) -> None:
    progress, slots = _progress(table.state), 0
    while not table.state.status.is_over and slots < STUCK_AFTER_SLOTS:
        table.play_slot()
        if partner and (act := partner.act(table.state, table.now)):
            table.command(partner.seat, act)
        before, progress = progress, _progress(table.state)
        slots = slots + 1 if progress == before else 0


def _progress(state: State) -> int:
    escaped = sum(at is None for at in state.heroes.values())
    return len(state.board.tiles) + len(state.taken) + escaped
