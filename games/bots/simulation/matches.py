"""Whole matches played by bots on a virtual clock, through the real engine."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from statistics import median_low
from types import MappingProxyType
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import astuple

from games.bots.simulation.characters import Character, Person
from games.bots.simulation.crew import Crew
from games.bots.simulation.slow_partner import SlowPartner
from games.bots.team import MEMORY, Difficulty, Pace, choose, slot_ms
from games.rules.commands import Command, Refusal
from games.rules.engine import CLOCK_MS, EVERYBODY_HERE, Ending, Event
from games.rules.magic_maze.changes import Change
from games.rules.magic_maze.deal import Setup, deal
from games.rules.magic_maze.engine import MAGIC_MAZE
from games.rules.magic_maze.options import Chosen
from games.rules.magic_maze.ruleset import Ruleset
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
    Ending.NO_EXIT: "dead_end",
    Ending.COLLAPSED: "dead_end",
}


class Part(Struct, frozen=True):
    """What a scripted person did. `Person` says what a lead is."""

    actions: int = 0
    signalled: int = 0
    leads: int = 0
    followed: int = 0
    without_detour: int = 0


class Result(Struct, frozen=True):
    seed: int
    verdict: Verdict
    moves: int
    time_ms: int
    left_ms: int | None
    person: Part = Part()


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

    @property
    def person(self) -> Part:
        """The sum over all the matches."""
        parts = [astuple(result.person) for result in self.results]
        return Part(*map(sum, zip(*parts, strict=True)))

    def seeds(self, verdict: Verdict) -> list[int]:
        return [result.seed for result in self.results if result.verdict == verdict]

    def _typical(self, measure: Callable[[Result], int | None]) -> int | None:
        values = [measure(result) for result in self.results if result.verdict == "won"]
        known = [value for value in values if value is not None]
        return median_low(known) if known else None


class SimulatedMatch:
    """One match with no room around it. Time passes only when it is told to."""

    def __init__(
        self, setup: Setup, pace: Pace = "normal", difficulty: Difficulty = "normal"
    ) -> None:
        self.state: State = MAGIC_MAZE.begin(setup)
        self.recent: deque[Event[Change]] = deque(maxlen=MEMORY)
        self.now = 0
        self.person: Person | None = None
        self._pace, self._difficulty = pace, difficulty

    def play_slot(self) -> list[tuple[int, Command]]:
        """Moves on by one time slot, and returns what the bots did in it."""
        end, person = self.now + slot_ms(self.state, self._pace), self.person
        while person and person.wakes_at < end:
            self._wait_until(max(person.wakes_at, self.now))
            if command := person.wake(self.state, self.now):
                self.command(person.seat, command)
        self._wait_until(end)
        commands = choose(self.state, self.recent, self.now, self._pace, self._difficulty)
        return [each for each in commands if self.command(*each) is None]

    def play_turn(self, crew: Crew) -> None:
        """Moves on to the crew's next action."""
        self._wait_until(self.now + crew.thinking_ms())
        if not self.state.status.is_over and (action := crew.act(self.state, self.now)):
            self.command(*action)

    def command(self, seat: int, command: Command) -> Refusal | None:
        answer = MAGIC_MAZE.decide(self.state, seat, command, self.now)
        if isinstance(answer, Refusal):
            return answer
        self._record(answer)
        if self.person:
            self.person.watch(self.state, seat, command, self.now)
        return None

    def _wait_until(self, moment: int) -> None:
        self.now = moment
        while event := MAGIC_MAZE.tick(self.state, self.now, EVERYBODY_HERE):
            self._record(event)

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
    person: Character | None = None,
    crew_action_ms: int | None = None,
    difficulty: Difficulty = "normal",
    options: Chosen = MappingProxyType({}),
    on_progress: Callable[[Sequence[Result]], None] | None = None,
) -> Report:
    """Plays a match for each seed. The tile set must have passed `check_tile_set`.

    A `person` or a slow partner takes one seat, and bots the rest. A crew takes them all.
    `on_progress` gets the results so far after each match, and may raise to stop the run.
    """
    results = []
    for seed in seeds:
        seat = seed % seats if person or slow_partner else None
        bots = frozenset(other for other in range(seats) if other != seat and not crew_action_ms)
        setup = deal(
            rules,
            tile_set,
            seats,
            seed,
            bots=bots,
            clock_ms=clock_ms,
            options=options,
        )
        table = SimulatedMatch(setup, pace, difficulty)
        if person and seat is not None:
            table.person = Person(person, seat, seed)
        partner = None if person or seat is None else SlowPartner(seat, seed)
        _play_out(table, partner, Crew(crew_action_ms, seed) if crew_action_ms else None)
        results.append(_result(seed, table))
        if on_progress:
            on_progress(results)
    return Report(tuple(results))


def _play_out(table: SimulatedMatch, partner: SlowPartner | None, crew: Crew | None) -> None:
    progress, slots = _progress(table.state), 0
    while not table.state.status.is_over and slots < STUCK_AFTER_SLOTS:
        if crew:
            table.play_turn(crew)
        else:
            table.play_slot()
        if partner and (act := partner.act(table.state, table.now)):
            table.command(partner.seat, act)
        before, progress = progress, _progress(table.state)
        slots = slots + 1 if progress == before else 0


def _result(seed: int, table: SimulatedMatch) -> Result:
    state, part = table.state, Part()
    if person := table.person:
        leads = (person.leads, person.followed, person.without_detour)
        part = Part(state.actions_made[person.seat], person.signalled, *leads)
    verdict, time_ms = _VERDICTS.get(state.ending, "stuck"), MAGIC_MAZE.outcome(state).time_ms
    moves, left_ms = sum(state.actions_made), remaining_ms(state, table.now)
    return Result(seed, verdict, moves, time_ms, left_ms, part)


def _progress(state: State) -> int:
    escaped = sum(at is None for at in state.heroes.values())
    return len(state.board.tiles) + len(state.taken) + escaped
