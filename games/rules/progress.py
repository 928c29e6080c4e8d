"""How far a table or a racer has come, in figures that give no way through away."""

from typing import Final

from msgspec import Struct

from games.rules.engine import Status
from games.rules.magic_maze import state as magic_maze
from games.rules.magic_maze.view import remaining_ms
from games.rules.maze import state as maze
from games.rules.maze.layout import distances
from games.rules.maze.play import ends_at

HEROES: Final = 4


class Progress(Struct, frozen=True):
    seats: tuple[int, ...]
    status: Status
    done: float  # from 0 to 1
    time_ms: int | None = None  # of a win
    remaining_ms: int | None = None
    is_paused: bool = False
    is_assisted: bool = False
    has_alarm: bool = False
    taken: tuple[str, ...] = ()  # the colours of the items
    out: tuple[str, ...] = ()  # and of the heroes who have left the mall


def of_team(state: magic_maze.State, now: int) -> list[Progress]:
    laid, out = len(state.laid), tuple(hero for hero, at in state.heroes.items() if at is None)
    explored = 1 if state.alarm else laid / max(1, laid + len(state.stack))
    played_ms = state.now - state.starts_at - state.paused_ms
    progress = Progress(
        (*range(state.seats),),
        state.status,
        done=(explored + (len(state.taken) + len(out)) / HEROES) / 3,
        time_ms=played_ms if state.status is Status.WON else None,
        remaining_ms=remaining_ms(state, now),
        is_paused=state.paused_at is not None,
        has_alarm=state.alarm,
        taken=state.taken,
        out=out,
    )
    return [progress]


def of_racers(state: maze.State, now: int) -> list[Progress]:
    to_go, par = distances(state.setup.layout), state.setup.par
    deadline = ends_at(state)
    clock = deadline and max(0, deadline - max(now, state.starts_at))

    def of_racer(seat: int, runner: maze.Runner) -> Progress:
        if runner.assisted or runner.status is Status.ABANDONED:  # neither counts against others
            return Progress((seat,), runner.status, 0, None, clock, is_assisted=runner.assisted)
        done = max(0, 1 - to_go[runner.position] / par)
        return Progress((seat,), runner.status, done, runner.time_ms, clock)

    return [of_racer(seat, runner) for seat, runner in enumerate(state.runners)]
