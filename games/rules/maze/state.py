"""A run's stored start, its state, and the changes that lead from one state to the next."""

from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from games.rules.engine import COUNTDOWN_MS, Ended, Event, Fact, MatchState, Started, Status
from games.rules.grid import Point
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


class Runner(Struct, frozen=True):
    position: Point
    steps: int = 0
    status: Status = Status.PLAYING
    time_ms: int | None = None
    place: int | None = None
    trail: tuple[Point, ...] = ()  # the squares left behind, in order, so that a reload keeps them


class State(MatchState, frozen=True, kw_only=True):
    setup: Setup
    runners: tuple[Runner, ...]
    started_at: int | None = None


class Stepped(Fact, frozen=True, tag="stepped"):
    seat: int
    to: Point
    steps: int


class RunnerStopped(Fact, frozen=True, tag="runner_stopped"):
    seat: int
    status: Status
    time_ms: int | None = None
    place: int | None = None


Change = Started | Stepped | RunnerStopped | Ended


def deal_solo(layout: Layout, seed: int) -> Setup:
    """Draws a start. The layout must have a fair one."""
    start, par = Random(seed).choice(list(fair_starts(layout).items()))
    return Setup(seed=seed, layout=layout, start=start, par=par)


def deal_race(layout: Layout, seed: int, seats: int, bots: frozenset[int] = frozenset()) -> Setup:
    return as_race(deal_solo(layout, seed), seats, bots)


def as_race(solo: Setup, seats: int, bots: frozenset[int]) -> Setup:
    return replace(solo, seats=seats, bots=bots, countdown_ms=COUNTDOWN_MS, clock_ms=RACE_MS)


def begin(setup: Setup) -> State:
    return State(
        status=Status.COUNTDOWN if setup.countdown_ms else Status.PLAYING,
        seats=setup.seats,
        bots=setup.bots,
        setup=setup,
        runners=(Runner(setup.start),) * setup.seats,
    )


def apply(state: State, event: Event[Change]) -> State:
    runners = list(state.runners)
    for change in event.changes:
        match change:
            case Started():
                state = replace(state, status=Status.PLAYING, started_at=event.at)
            case Stepped(seat, to, steps):
                trail = (*runners[seat].trail, runners[seat].position)
                runners[seat] = replace(runners[seat], position=to, steps=steps, trail=trail)
            case RunnerStopped(seat, status, time_ms, place):
                runners[seat] = replace(runners[seat], status=status, time_ms=time_ms, place=place)
            case Ended(status, ending):
                state = replace(state, status=status, ending=ending)
    return replace(state, now=event.at, runners=tuple(runners))
