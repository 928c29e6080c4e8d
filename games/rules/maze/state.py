"""A run's stored start, its state, and the changes that lead from one state to the next."""

from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.countdown import CountdownBegan
from games.rules.engine import COUNTDOWN_MS, Ended, Event, Fact, MatchState, Started, Status
from games.rules.grid import Point
from games.rules.maze import effort
from games.rules.maze.layout import Layout, fair_starts

RACE_MS: Final = 60_000
MIN_RACERS: Final = 2
MAX_RACERS: Final = 8


class Setup(Struct, frozen=True):
    seed: int
    layout: Layout
    start: Point
    par: int
    seats: int = 1
    bots: frozenset[int] = frozenset()
    countdown_ms: int = 0
    clock_ms: int | None = None
    wait_ms: int = 0  # for pages to load, ahead of the countdown


class Sprint(Struct, frozen=True):
    """Several mazes on one clock."""

    seed: int
    mazes: tuple[Setup, ...]
    bots: frozenset[int] = frozenset()
    countdown_ms: int = 0
    clock_ms: int | None = None

    @property
    def par(self) -> int:
        return sum(maze.par for maze in self.mazes)


class Runner(Struct, frozen=True):
    position: Point
    steps: int = 0
    status: Status = Status.PLAYING
    time_ms: int | None = None
    place: int | None = None
    trail: tuple[Point, ...] = ()  # the squares left behind, in order, so that a reload keeps them
    assisted: bool = False
    lag_ms: int = 0  # the round trips that are taken off their time

    @property
    def effort_ms(self) -> int:
        return sum(effort.of_each_step((*self.trail, self.position)))


class State(MatchState, frozen=True, kw_only=True):
    setup: Setup  # in a Sprint, that of the current maze
    runners: tuple[Runner, ...]
    starts_at: int = 0  # when the countdown ends
    started_at: int | None = None
    revealed_at: int | None = None  # the current maze; None on a Sprint's second try at it
    mazes: tuple[Setup, ...] = ()  # all of a Sprint's; those to come are secret
    splits: tuple[int, ...] = ()  # the time at which each maze before the current one was solved
    earlier_steps: int = 0  # in those, and in failed tries at the current one
    earlier_effort_ms: int = 0

    @property
    def round(self) -> int:
        return len(self.splits) + 1


class Stepped(Fact, frozen=True, omit_defaults=True, tag="stepped"):
    seat: int
    to: Point
    steps: int
    lag_ms: int = 0  # on the first step in a maze: the round trip that is taken off for it


class RunnerStopped(Fact, frozen=True, tag="runner_stopped"):
    seat: int
    status: Status
    time_ms: int | None = None
    place: int | None = None


class WayTold(Fact, frozen=True, tag="way_told"):
    seat: int


class SeatTaken(Fact, frozen=True, tag="seat_taken"):
    seat: int


class SentBack(Fact, frozen=True, tag="sent_back"):
    """A Sprint's runner is out of steps, and begins the same maze again."""

    seat: int


class MazeDealt(Fact, frozen=True, tag="maze_dealt"):
    """A Sprint's next maze. This is the first that anybody hears of it."""

    round: int
    split_ms: int  # the time at which the one before was solved
    grid: tuple[str, ...]
    start: Point
    par: int


FirstChange = Started | Stepped | RunnerStopped | Ended  # all that rules version 1 logs
Change = FirstChange | CountdownBegan | WayTold | SeatTaken | SentBack | MazeDealt


def deal_solo(layout: Layout, seed: int) -> Setup:
    """Draws a start. The layout must have a fair one."""
    start, par = Random(seed).choice(list(fair_starts(layout).items()))
    return Setup(seed=seed, layout=layout, start=start, par=par)


def deal_race(layout: Layout, seed: int, seats: int, bots: frozenset[int] = frozenset()) -> Setup:
    return as_race(deal_solo(layout, seed), seats, bots)


def as_race(solo: Setup, seats: int, bots: frozenset[int]) -> Setup:
    return replace(
        solo, seats=seats, bots=bots, wait_ms=0, countdown_ms=COUNTDOWN_MS, clock_ms=RACE_MS
    )


def begin(setup: Setup) -> State:
    return State(
        status=Status.COUNTDOWN if setup.countdown_ms else Status.PLAYING,
        seats=setup.seats,
        bots=setup.bots,
        countdown_ms=setup.countdown_ms,
        starts_at=setup.wait_ms + setup.countdown_ms,
        setup=setup,
        runners=(Runner(setup.start),) * setup.seats,
    )


def begin_sprint(sprint: Sprint) -> State:
    return replace(begin(sprint.mazes[0]), mazes=sprint.mazes)


def apply(state: State, event: Event[Change]) -> State:
    runners = list(state.runners)
    for change in event.changes:
        match change:
            case CountdownBegan(starts_at):
                state = replace(state, starts_at=starts_at)
            case Started():
                state = replace(
                    state, status=Status.PLAYING, started_at=event.at, revealed_at=event.at
                )
            case Stepped(seat, to, steps, lag_ms):
                runner = runners[seat]
                trail, lag_ms = (*runner.trail, runner.position), runner.lag_ms + lag_ms
                runners[seat] = replace(
                    runner, position=to, steps=steps, trail=trail, lag_ms=lag_ms
                )
            case RunnerStopped(seat, status, time_ms, place):
                runners[seat] = replace(runners[seat], status=status, time_ms=time_ms, place=place)
            case Ended(status, ending):
                state = replace(state, status=status, ending=ending)
            case WayTold(seat):
                runners[seat] = replace(runners[seat], assisted=True)
            case SeatTaken(seat):
                state = replace(state, bots=state.bots - {seat})
            case SentBack() | MazeDealt():
                if isinstance(change, MazeDealt):
                    splits = (*state.splits, change.split_ms)
                    state = replace(state, setup=state.mazes[state.round], splits=splits)
                state = replace(
                    state,
                    revealed_at=event.at if isinstance(change, MazeDealt) else None,
                    earlier_steps=state.earlier_steps + runners[0].steps,
                    earlier_effort_ms=state.earlier_effort_ms + runners[0].effort_ms,
                )
                runners[0] = replace(runners[0], position=state.setup.start, steps=0, trail=())
    return replace(state, now=event.at, runners=tuple(runners))
